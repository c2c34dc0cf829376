// Quake and Half-Life.

#include "formats/bsp/faces.hpp"
#include "formats/bsp/hulls.hpp"
#include "formats/bsp/models.hpp"
#include "formats/map/materials.hpp"

namespace strafelab {
namespace {

/// The offsets that the lump of textures begins with.
Lump texture_directory(BspFile& file, const Lump& textures) {
    Record header = textures.whole();
    const std::int64_t count = textures.empty() ? 0 : header.i32();
    return {file, "lump 2 (textures)", header.in(textures, 4, 4 * count).bytes(), 4};
}

/// After a fault, `texture` keeps what was read up to there.
void read_texture(TextureName& texture, Record entry, const Lump& textures, Dialect dialect) {
    constexpr std::int64_t header_size = 40;
    constexpr std::uint32_t widest = 16384;
    const std::int32_t offset = entry.i32();
    if (offset == -1) {
        return;
    }
    Record header = entry.in(textures, offset, header_size).whole();
    texture.name = header.name(16);
    const std::uint32_t width = header.u32();
    const std::uint32_t height = header.u32();
    if (width > widest || height > widest) {
        entry.fail("the texture is past the limit of " + std::to_string(widest) + " texels a side");
    }
    texture.size = glm::ivec2{width, height};
    if (const std::uint64_t first = header.u32(); first != 0) {
        const std::uint64_t texels = std::uint64_t{width} * height;
        const std::uint64_t end = std::max(first + texels, header.skip(8).u32() + texels / 64) +
                                  (dialect == Dialect::half_life ? 2 + 768 : 0);
        const std::string_view rest = textures.bytes().substr(static_cast<std::size_t>(offset));
        if (first + texels > rest.size()) {
            entry.fail("the picture runs past the end of the lump");
        }
        const auto length = static_cast<std::size_t>(std::min<std::uint64_t>(end, rest.size()));
        textures.spend(length);
        texture.mip_record = rest.substr(0, length);
    }
}

SurfaceKind look_by_name(const std::string& name, Dialect dialect) {
    if (name == "trigger" || name == "aaatrigger" || name == "null" || name == "clip") {
        return SurfaceKind::none;
    }
    const MapFace face{.texture = name};
    return surface_kind_of(face, contents_of({&face, 1}, dialect), dialect);
}

class QuakeModels final : public BspModels {
public:
    QuakeModels(BspFile& file, MapData& map)
        : file_(file), map_(map), models_(file.lump(14, 64)),
          faces_(file.cosmetic_lump(7, file.is_large() ? 28 : 20)),
          textures_(file.cosmetic_lump(2)), directory_(file, "", {}, 1), hulls_(file, map) {
        file.tolerate([&] { directory_ = texture_directory(file, textures_); });
        map.counts.faces = faces_.size();
        map.counts.textures = directory_.size();
    }

    [[nodiscard]] const Lump& records() const override { return models_; }
    [[nodiscard]] MapModel solids(Record model) override { return hulls_.solids(model); }

    void prepare_render_data(std::string_view lit_file) override {
        textures_.spend(directory_.size() * sizeof(TextureName));
        for (std::size_t i = 0; i < directory_.size(); ++i) {
            TextureName& texture = map_.render_data.textures.emplace_back();
            file_.tolerate([&] { read_texture(texture, directory_[i], textures_, map_.dialect); });
        }
        const Lump records = file_.cosmetic_lump(6, 40);
        std::vector<Mapping> mappings;
        for (std::size_t i = 0; i < records.size(); ++i) {
            mappings.push_back(mapping_of(records[i]));
        }
        const EdgeLumps edges{file_.cosmetic_lump(3, 12),
                              file_.cosmetic_lump(12, file_.is_large() ? 8 : 4),
                              file_.cosmetic_lump(13, 4)};
        reader_ = std::make_unique<FaceReader>(file_, map_, edges, records, std::move(mappings),
                                               best_light(lit_file),
                                               map_.dialect == Dialect::half_life ? 3 : 1);
    }

    [[nodiscard]] std::vector<Polygon> polygons(Record model) override {
        return reader_->polygons(model.skip(56).range(faces_));
    }

private:
    [[nodiscard]] Mapping mapping_of(Record record) const {
        Mapping mapping{{record.axis(), record.axis()}};
        // A map compiled without its WADs may have no directory at all.
        if (const std::int32_t number = record.i32(); !directory_.empty()) {
            std::size_t texture = 0;
            file_.tolerate([&] { texture = record.in(directory_, number).number(); });
            const std::string& name = map_.render_data.textures[texture].name;
            mapping.polygon = {.kind = look_by_name(name, map_.dialect),
                               .paint = paint_of(name),
                               .texture = static_cast<std::uint32_t>(texture)};
        }
        mapping.is_unlit = (record.u32() & 1U) != 0;
        return mapping;
    }

    /// The .lit file's colours, if it has one for each of Quake's grey samples. Otherwise the grey
    /// samples.
    [[nodiscard]] Lump best_light(std::string_view lit_file) const {
        constexpr std::string_view lit_header{"QLIT\1\0\0\0", 8};
        const Lump stored = file_.cosmetic_lump(8);
        std::string_view held;
        file_.tolerate([&] { held = file_.extension("rgblighting").bytes(); });
        for (const std::string_view colours :
             {lit_file.starts_with(lit_header) ? lit_file.substr(lit_header.size()) : "", held}) {
            if (map_.dialect == Dialect::quake && !colours.empty() &&
                (colours.size() == 3 * stored.size() ||
                 (stored.empty() && colours.size() % 3 == 0))) {
                return {file_, "lump 8 (light)", colours, 3};
            }
        }
        return stored;
    }

    BspFile& file_;
    MapData& map_;
    Lump models_;
    Lump faces_;
    Lump textures_;
    Lump directory_;
    HullReader hulls_;
    std::unique_ptr<FaceReader> reader_;
};

}  // namespace

std::unique_ptr<BspModels> quake_models(BspFile& file, MapData& map) {
    return std::make_unique<QuakeModels>(file, map);
}

}  // namespace strafelab
