#include "formats/bsp/brushes.hpp"
#include "formats/bsp/faces.hpp"
#include "formats/bsp/models.hpp"
#include "formats/map/materials.hpp"

namespace strafelab {
namespace {

Mapping quake2_mapping(const PlaceAxes& axes, std::uint32_t flags, const std::string& name) {
    constexpr std::uint32_t warps = 0x8;
    constexpr std::uint32_t a_third = 0x10;
    constexpr std::uint32_t two_thirds = 0x20;
    // A face does not say what its brush holds, so a liquid's kind goes by its name.
    const MapFace named{.texture = name};
    const Contents guess = contents_of({&named, 1}, Dialect::quake2);
    const Contents liquid = is_liquid(guess) ? guess : Contents::water;
    const MapFace face{.texture = name, .bits = FaceBits{brush_bits::solid, flags}};
    Polygon polygon{.kind = surface_kind_of(face, (flags & warps) != 0 ? liquid : Contents::solid,
                                            Dialect::quake2),
                    .paint = paint_of(name),
                    .surface = {(flags & face_bits::slick) != 0, false}};
    if ((flags & (a_third | two_thirds)) != 0) {
        polygon.opacity = (flags & a_third) != 0 ? 1.0F / 3.0F : 2.0F / 3.0F;
    }
    return {axes, polygon, (flags & (face_bits::sky | warps | a_third | two_thirds)) != 0};
}

class Quake2Models final : public BspModels {
public:
    Quake2Models(BspFile& file, MapData& map)
        : file_(file), map_(map), planes_(file.lump(1, 20)), mappings_(file.lump(5, 76)),
          faces_(file.cosmetic_lump(6, file.is_large() ? 28 : 20)), models_(file.lump(13, 48)),
          brushes_(file.lump(14, 12)), sides_(lump(15, 4, 8)),
          tree_(lump(4, 28, 44), lump(8, 28, 52), file.is_large() ? 44 : 24, lump(10, 2, 4),
                brushes_) {
        for (std::size_t i = 0; i < mappings_.size(); ++i) {
            textures_.try_emplace(mappings_[i].skip(40).name(32),
                                  static_cast<std::uint32_t>(textures_.size()));
        }
        map.counts.brushes = brushes_.size();
        map.counts.faces = faces_.size();
        map.counts.textures = textures_.size();
    }

    [[nodiscard]] const Lump& records() const override { return models_; }

    [[nodiscard]] MapModel solids(Record model) override {
        MapModel made;
        for (const Record& brush : tree_.brushes_of(model)) {
            add_stored(made, stored(brush), brush, brushes_);
        }
        return made;
    }

    void prepare_render_data(std::string_view /*lit_file*/) override {
        map_.render_data.textures.resize(textures_.size());
        for (const auto& [name, number] : textures_) {
            map_.render_data.textures[number].name = name;
        }
        std::vector<Mapping> mappings;
        for (std::size_t i = 0; i < mappings_.size(); ++i) {
            Record record = mappings_[i];
            const PlaceAxes axes{record.axis(), record.axis()};
            const std::uint32_t flags = record.u32();
            const std::string name = record.skip(4).name(32);
            mappings.push_back(quake2_mapping(axes, flags, name));
            mappings.back().polygon.texture = textures_[name];
        }
        const EdgeLumps edges{file_.cosmetic_lump(2, 12),
                              file_.cosmetic_lump(11, file_.is_large() ? 8 : 4),
                              file_.cosmetic_lump(12, 4)};
        reader_ = std::make_unique<FaceReader>(file_, map_, edges, mappings_, std::move(mappings),
                                               file_.cosmetic_lump(7), 3);
    }

    [[nodiscard]] std::vector<Polygon> polygons(Record model) override {
        return reader_->polygons(model.skip(40).range(faces_));
    }

private:
    [[nodiscard]] Lump lump(std::size_t number, std::size_t small, std::size_t large) const {
        return file_.lump(number, file_.is_large() ? large : small);
    }

    [[nodiscard]] StoredBrush stored(Record record) const {
        const Lump sides = record.range(sides_);
        const std::uint32_t bits = record.u32();
        const MapFace face{.bits = FaceBits{bits, 0}};
        StoredBrush brush{.contents =
                              contents_by_bits(bits, brush_bits::solid | brush_bits::window),
                          .current = current_of({&face, 1}, Dialect::quake2)};
        brush.ladder = (bits & brush_bits::ladder) != 0 && !is_liquid(brush.contents);
        for (std::size_t i = 0; i < sides.size(); ++i) {
            Record side = sides[i];
            const glm::vec4 plane = side.in(planes_, side.index()).plane();
            const std::int32_t mapping = file_.is_large() ? side.i32() : side.i16();
            brush.sides.push_back({plane, mapping == -1
                                              ? face_bits::unseen
                                              : side.in(mappings_, mapping).skip(32).u32()});
        }
        return brush;
    }

    BspFile& file_;
    MapData& map_;
    Lump planes_;
    Lump mappings_;
    Lump faces_;
    Lump models_;
    Lump brushes_;
    Lump sides_;
    BrushTree tree_;
    std::map<std::string, std::uint32_t> textures_;
    std::unique_ptr<FaceReader> reader_;
};

}  // namespace

std::unique_ptr<BspModels> quake2_models(BspFile& file, MapData& map) {
    return std::make_unique<Quake2Models>(file, map);
}

}  // namespace strafelab
