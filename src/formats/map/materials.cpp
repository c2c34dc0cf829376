#include "formats/map/materials.hpp"

#include "base/box.hpp"
#include "base/text.hpp"
#include "collision/contents.hpp"
#include "formats/common/surface_bits.hpp"

#include <algorithm>

namespace strafelab {
namespace {

std::string_view leaf_of(std::string_view texture) {
    return texture.substr(texture.rfind('/') + 1);
}

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

Contents liquid_named(std::string_view name) {
    if (contains(name, "lava")) {
        return Contents::lava;
    }
    if (contains(name, "slime")) {
        return Contents::slime;
    }
    return contains(name, "water") || contains(name, "wter") ? Contents::water : Contents::empty;
}

Contents quake_contents(std::span<const MapFace> faces) {
    const auto first = std::find_if(faces.begin(), faces.end(), [](const MapFace& face) {
        return !is_one_of(leaf_of(face.texture), {"hint", "hintskip"});
    });
    const bool has_hint = std::any_of(faces.begin(), faces.end(), [](const MapFace& face) {
        return leaf_of(face.texture) == "hint";
    });
    const std::string_view name = first == faces.end() ? "origin" : leaf_of(first->texture);
    if (name == "origin" || (has_hint && name == "skip")) {
        return Contents::empty;
    }
    if (name.starts_with('*') || name.starts_with('!')) {
        if (name.substr(1).starts_with("lava")) {
            return Contents::lava;
        }
        return name.substr(1).starts_with("slime") ? Contents::slime : Contents::water;
    }
    if (name == "clip") {
        return Contents::clip;
    }
    return name.starts_with("sky") ? Contents::sky : Contents::solid;
}

bool has_own_bits(const MapFace& face) {
    return face.bits && (face.bits->contents != 0 || face.bits->flags != 0);
}

std::uint32_t quake2_contents_bits(std::span<const MapFace> faces, Dialect dialect) {
    return dialect == Dialect::quake2 ? faces.front().bits.value_or(FaceBits{}).contents : 0;
}

bool has_ladder_face(std::span<const MapFace> faces) {
    return std::any_of(faces.begin(), faces.end(), [](const MapFace& face) {
        return is_one_of(face.texture, {"common/ladder", "textures/common/ladder", "lab/ladder",
                                        "tools/toolsinvisibleladder"});
    });
}

/// The game takes a face's missing flags from its texture file. We do not have that, so go by the
/// texture's name.
FaceBits quake2_bits(const MapFace& face) {
    if (has_own_bits(face)) {
        return face.bits.value_or(FaceBits{});
    }
    const std::string_view name = leaf_of(face.texture);
    if (name.starts_with("clip")) {
        return {name == "clip_mon" ? brush_bits::monster_clip : brush_bits::player_clip,
                face_bits::unseen};
    }
    if (is_one_of(name, {"hint", "skip", "origin"})) {
        return {0, face_bits::hint_or_skip};
    }
    switch (liquid_named(name)) {
    case Contents::lava:
        return {brush_bits::lava, 0};
    case Contents::slime:
        return {brush_bits::slime, 0};
    case Contents::water:
        return {brush_bits::water, 0};
    default:
        return {0, name.starts_with("sky") ? face_bits::sky : 0};
    }
}

Contents quake2_contents(const MapFace& face) {
    const FaceBits bits = quake2_bits(face);
    const auto has = [&bits](std::uint32_t wanted) { return (bits.contents & wanted) != 0; };
    if ((bits.flags & face_bits::hint_or_skip) != 0 ||
        has(brush_bits::origin | brush_bits::areaportal)) {
        return Contents::empty;
    }
    if (has(brush_bits::solid | brush_bits::window) ||
        !has(brush_bits::any_visible | brush_bits::player_clip | brush_bits::monster_clip)) {
        return (bits.flags & face_bits::sky) != 0 ? Contents::sky : Contents::solid;
    }
    return contents_by_bits(bits.contents, 0);
}

/// What one of the shaders in `common/` fills a brush with, if we know it.
std::optional<Contents> common_contents(std::string_view name) {
    if (contains(name, "caulk") || name.starts_with("terrain") || name.starts_with("mirror") ||
        is_one_of(name,
                  {"weapclip", "missileclip", "cushion", "invisible", "slick", "black", "white"})) {
        return Contents::solid;
    }
    if (contains(name, "hint") || contains(name, "nonsolid") || contains(name, "portal") ||
        name.starts_with("nobuild") || name.starts_with("donotenter") ||
        is_one_of(name, {"nodraw", "skip", "nodrop", "origin", "trigger", "botclip", "monsterclip",
                         "lightgrid", "outside"})) {
        return Contents::empty;
    }
    return contains(name, "clip") || name == "ladder" ? std::optional{Contents::clip}
                                                      : std::nullopt;
}

/// Whether it is a `common/` shader that is only a hint to the compiler or the game, and is not
/// drawn.
bool is_unseen_common(std::string_view texture) {
    const std::string_view name = leaf_of(texture);
    return is_common(texture) && common_contents(name) && !name.starts_with("terrain") &&
           !is_one_of(name, {"black", "white"});
}

bool is_quake3_sky(std::string_view texture) {
    return contains(texture, "skies") || leaf_of(texture).starts_with("sky");
}

bool is_fog(const MapFace& face) {
    return contains(leaf_of(face.texture), "fog");
}

/// Shader scripts are not in the map. A brush is liquid if its names allow nothing else, so that
/// a wall with one face of "lavarock" stays a wall.
std::optional<Contents> quake3_liquid(std::span<const MapFace> faces) {
    std::optional<Contents> liquid;
    bool has_other_face = false;
    for (const MapFace& face : faces) {
        const Contents named = liquid_named(leaf_of(face.texture));
        if (face.texture.starts_with("liquids")) {
            return named == Contents::empty ? Contents::water : named;
        }
        if (named != Contents::empty || is_fog(face)) {
            liquid = named;
        } else {
            has_other_face = has_other_face || !is_common(face.texture);
        }
    }
    return has_other_face ? std::nullopt : liquid;
}

Contents quake3_contents(std::span<const MapFace> faces) {
    if (const std::optional<Contents> liquid = quake3_liquid(faces)) {
        return *liquid;
    }
    const std::string_view texture = faces.front().texture;
    if (is_quake3_sky(texture)) {
        return Contents::sky;
    }
    return is_common(texture) ? common_contents(leaf_of(texture)).value_or(Contents::solid)
                              : Contents::solid;
}

/// What follows `tools/tools` in the name of one of Hammer's tool materials; else empty.
std::string_view tool_of(const MapFace& face) {
    constexpr std::string_view start = "tools/tools";
    return face.texture.starts_with(start) ? std::string_view{face.texture}.substr(start.size())
                                           : std::string_view{};
}

/// Materials are not in the map. A brush is water if all its drawn faces are named for that.
Contents source_contents(std::span<const MapFace> faces) {
    const auto has = [faces](std::initializer_list<std::string_view> tools) {
        return std::ranges::any_of(
            faces, [tools](const MapFace& face) { return is_one_of(tool_of(face), tools); });
    };
    const auto is_water = [](const MapFace& face) {
        const std::string_view name = leaf_of(face.texture);
        const std::string_view first_word = name.substr(0, name.find_first_of("_-0123456789"));
        return first_word == "water" || name.starts_with("dev_water") ||
               face.texture.starts_with("liquids/");
    };
    if (has({"hint", "areaportal", "npcclip", "blocklight", "block_los", "origin", "occluder"}) ||
        std::ranges::all_of(faces, [](const MapFace& face) { return tool_of(face) == "skip"; })) {
        return Contents::empty;
    }
    if (has({"clip", "playerclip"})) {
        return Contents::clip;
    }
    if (has({"skybox", "skybox2d"})) {
        return Contents::sky;
    }
    const bool is_pool = std::ranges::any_of(faces, is_water) &&
                         std::ranges::all_of(faces, [&](const MapFace& face) {
                             return is_water(face) || tool_of(face) == "nodraw";
                         });
    return is_pool ? Contents::water : Contents::solid;
}

SurfaceKind source_surface_kind(const MapFace& face) {
    const std::string_view tool = tool_of(face);
    if (tool.starts_with("skybox")) {
        return SurfaceKind::sky;
    }
    const bool is_drawn = tool.empty() || tool.starts_with("black") || tool.starts_with("white");
    return is_drawn ? SurfaceKind::solid : SurfaceKind::none;
}

/// How a face looks by its own name or bits, whatever its brush is.
SurfaceKind own_surface_kind(const MapFace& face, Dialect dialect) {
    const std::string_view name = leaf_of(face.texture);
    if (dialect == Dialect::source) {
        return source_surface_kind(face);
    }
    if (dialect == Dialect::quake2) {
        const FaceBits bits = quake2_bits(face);
        if ((bits.flags & face_bits::sky) != 0) {
            return SurfaceKind::sky;
        }
        const bool unseen = is_common(face.texture) ||
                            (bits.flags & (face_bits::unseen | face_bits::hint_or_skip)) != 0 ||
                            (bits.contents & (brush_bits::origin | brush_bits::areaportal |
                                              brush_bits::monster_clip)) != 0;
        const bool clear = (bits.flags & face_bits::translucent) != 0 ||
                           (bits.contents & (brush_bits::window | brush_bits::mist)) != 0;
        return unseen ? SurfaceKind::none : (clear ? SurfaceKind::glass : SurfaceKind::solid);
    }
    if (dialect == Dialect::quake3 ? is_quake3_sky(face.texture) : name.starts_with("sky")) {
        return SurfaceKind::sky;
    }
    if (is_unseen_common(face.texture) || name.ends_with("skip") ||
        is_one_of(name, {"hint", "origin", "clip", "invisible"}) ||
        (dialect == Dialect::quake3 && is_fog(face))) {
        return SurfaceKind::none;
    }
    return name.starts_with('{') || name == "glass" ? SurfaceKind::glass : SurfaceKind::solid;
}

}  // namespace

bool is_common(std::string_view texture) {
    return texture.starts_with("common/") || texture.starts_with("textures/common/");
}

Contents contents_of(std::span<const MapFace> faces, Dialect dialect) {
    const Contents contents = dialect == Dialect::quake2   ? quake2_contents(faces.front())
                              : dialect == Dialect::quake3 ? quake3_contents(faces)
                              : dialect == Dialect::source ? source_contents(faces)
                                                           : quake_contents(faces);
    return contents == Contents::empty && has_ladder_face(faces) ? Contents::clip : contents;
}

bool is_origin(std::span<const MapFace> faces, Dialect dialect) {
    return leaf_of(faces.front().texture) == "origin" || tool_of(faces.front()) == "origin" ||
           (quake2_contents_bits(faces, dialect) & brush_bits::origin) != 0;
}

bool is_ladder(std::span<const MapFace> faces, Dialect dialect) {
    return has_ladder_face(faces) ||
           (quake2_contents_bits(faces, dialect) & brush_bits::ladder) != 0;
}

bool is_slick(const MapFace& face, Dialect dialect) {
    return dialect == Dialect::quake2 && has_own_bits(face)
               ? (quake2_bits(face).flags & face_bits::slick) != 0
               : leaf_of(face.texture).starts_with("slick");
}

glm::vec3 current_of(std::span<const MapFace> faces, Dialect dialect) {
    const auto flows = [bits = quake2_contents_bits(faces, dialect)](unsigned way) {
        return (bits & brush_bits::first_current << way) != 0 ? 1.0F : 0.0F;
    };
    return {flows(0) - flows(2), flows(1) - flows(3), flows(4) - flows(5)};
}

bool is_unknown_common(std::string_view texture, Dialect dialect) {
    const std::string_view name = leaf_of(texture);
    return dialect == Dialect::quake3 && is_common(texture) && !common_contents(name) &&
           liquid_named(name) == Contents::empty && !contains(name, "fog");
}

SurfaceKind surface_kind_of(const MapFace& face, Contents contents, Dialect dialect) {
    if (contents == Contents::clip) {
        return SurfaceKind::clip;
    }
    const SurfaceKind kind = own_surface_kind(face, dialect);
    if (kind == SurfaceKind::none || !is_liquid(contents)) {
        return kind;
    }
    if (contains(face.texture, "tele")) {
        return SurfaceKind::portal;
    }
    if (contents == Contents::water) {
        return SurfaceKind::water;
    }
    return contents == Contents::lava ? SurfaceKind::lava : SurfaceKind::slime;
}

Paint paint_of(std::string_view texture) {
    constexpr std::array<std::string_view, 10> names{
        "lab/white", "lab/dark", "lab/orange", "lab/yellow", "lab/green",
        "lab/teal",  "lab/blue", "lab/violet", "lab/pink",   "lab/glow"};
    const auto name = std::find(names.begin(), names.end(), texture);
    return name == names.end() ? Paint::none : static_cast<Paint>(name - names.begin() + 1);
}

}  // namespace strafelab
