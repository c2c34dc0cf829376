#include "base/text.hpp"
#include "formats/map/file.hpp"
#include "formats/map/materials.hpp"

namespace strafelab {
namespace {

/// The features of a map that hint at its game.
struct Clues {
    bool has_bits = false;  ///< Some editors write them for any game, as zeros.
    bool sets_bits = false;
    bool has_folders = false;
    bool of_wads = false;  ///< Its texture names look like those in Quake's and Half-Life's WADs.
    bool of_quake2 = false;
    bool of_quake3 = false;
    bool has_shaders = false;
    bool of_half_life = false;

    void note(const MapFace& face) {
        constexpr std::uint32_t detail_bit = 0x8000000;
        const std::string_view name = face.texture;
        has_bits |= face.bits.has_value();
        sets_bits |=
            face.bits && ((face.bits->contents & ~detail_bit) != 0 || face.bits->flags != 0);
        has_folders |= contains(name, "/") && !name.starts_with("lab/");
        has_shaders |= face.bits && is_common(name);
        of_wads |= name.starts_with('*');
        of_quake2 |= name.size() > 5 && name[0] == 'e' && name[2] == 'u' && name[4] == '/';
        of_half_life |= name.ends_with("aaatrigger");
    }

    void note(const MapEntity& entity) {
        const std::string& name = entity.classname;
        of_wads |= !entity.text("wad").empty() || name == "info_teleport_destination";
        of_quake2 |= name == "misc_teleporter";
        of_quake3 |=
            name.starts_with("target_") || name == "misc_teleporter_dest" || name == "func_bobbing";
        of_half_life |= name == "multi_manager";
    }
};

Clues clues_in(const MapFile& map) {
    Clues clues;
    for (const ParsedEntity& entity : map.entities) {
        clues.note(entity);
        for (const MapBrush& brush : entity.brushes) {
            for (const MapFace& face : brush.faces) {
                clues.note(face);
            }
        }
    }
    return clues;
}

}  // namespace

Dialect dialect_of(const MapFile& map) {
    const std::string_view game = map.game_comment;
    if (map.has_quake3_syntax || game == "quake 3") {
        return Dialect::quake3;
    }
    if (game == "quake 2") {
        return Dialect::quake2;
    }
    const Clues clues = clues_in(map);
    const Dialect oldest =
        game == "half-life" || clues.of_half_life ? Dialect::half_life : Dialect::quake;
    if (game == "quake" || game == "half-life" ||
        (clues.of_wads && !clues.has_folders && !clues.of_quake2)) {
        return oldest;
    }
    if (clues.has_shaders) {
        return Dialect::quake3;
    }
    if (clues.of_quake2 || clues.sets_bits) {
        return Dialect::quake2;
    }
    return clues.has_bits && (clues.has_folders || clues.of_quake3) ? Dialect::quake3 : oldest;
}

}  // namespace strafelab
