// Quake III, Quake Live and Warsow.

#include "collision/facets.hpp"
#include "formats/bsp/brushes.hpp"
#include "formats/bsp/curves.hpp"
#include "formats/bsp/models.hpp"
#include "formats/map/materials.hpp"

#include <glm/common.hpp>

namespace strafelab {
namespace {

/// The sizes of records, and the offsets of fields, that Warsow has changed.
struct RecordLayout {
    std::size_t side_size = 8;
    std::size_t vertex_size = 44;
    std::size_t normal_at = 28;
    std::size_t surface_size = 104;
    std::size_t lightmap_at = 28;
    std::size_t patch_size_at = 96;
    int lightmap_side = 128;

    [[nodiscard]] std::size_t lightmap_samples() const {
        return static_cast<std::size_t>(lightmap_side) * static_cast<std::size_t>(lightmap_side);
    }
};

constexpr RecordLayout warsow_layout{12, 80, 52, 148, 36, 140, 512};

constexpr int most_lightmap_files = 1024;
constexpr std::uint32_t quake3_ladder_flag = 0x8;

Light take_light(Record& record) {
    const std::string_view bytes = record.take(3);
    return quake3_light(glm::ivec3{Light{bytes[0], bytes[1], bytes[2]}});
}

struct ShaderBits {
    explicit ShaderBits(Record shader)
        : number(shader.number()), flags(shader.skip(64).u32()), contents(shader.u32()) {}

    std::size_t number;
    std::uint32_t flags;
    std::uint32_t contents;
};

SurfaceKind look_by_bits(const ShaderBits& shader) {
    constexpr std::uint32_t fog = 0x40;
    constexpr std::uint32_t translucent = 0x20000000;
    if ((shader.flags & face_bits::sky) != 0) {
        return SurfaceKind::sky;
    }
    const Contents contents = contents_by_bits(shader.contents, brush_bits::solid);
    if ((shader.flags & face_bits::unseen) != 0) {
        return SurfaceKind::none;
    }
    if (is_liquid(contents)) {
        return surface_kind_of({}, contents, Dialect::quake3);
    }
    if ((shader.contents & fog) != 0) {
        return SurfaceKind::none;
    }
    return (shader.contents & translucent) != 0 ? SurfaceKind::glass : SurfaceKind::solid;
}

/// A record of the lump of surfaces.
struct StoredSurface {
    enum Kind : std::uint8_t { flat = 1, patch = 2, mesh = 3 };

    Record record;
    ShaderBits shader;
    std::int32_t kind;
    Record ranges;  ///< Of vertices, and then of indices.
};

bool is_patch(Record surface) {
    return surface.skip(8).i32() == StoredSurface::patch;
}

class Quake3Models final : public BspModels {
public:
    Quake3Models(BspFile& file, MapData& map)
        : file_(file), render_data_(map.render_data),
          layout_(file.format() == "fbsp1" ? warsow_layout : RecordLayout{}),
          shaders_(file.lump(1, 72)), planes_(file.lump(2, 16)), models_(file.lump(7, 40)),
          brushes_(file.lump(8, 12)), sides_(file.lump(9, layout_.side_size)),
          vertices_(file.cosmetic_lump(10, layout_.vertex_size)),
          indices_(file.cosmetic_lump(11, 4)), surfaces_(file.lump(13, layout_.surface_size)),
          lightmaps_(file.cosmetic_lump(14, 3 * layout_.lightmap_samples())) {
        map.counts.brushes = brushes_.size();
        map.counts.faces = surfaces_.size();
        map.counts.textures = shaders_.size();
        for (std::size_t i = 0; i < surfaces_.size(); ++i) {
            map.counts.patches += is_patch(surfaces_[i]) ? 1U : 0U;
        }
    }

    [[nodiscard]] const Lump& records() const override { return models_; }

    [[nodiscard]] MapModel solids(Record model) override {
        const Lump surfaces = model.skip(24).range(surfaces_);
        const Lump brushes = model.range(brushes_);
        MapModel made;
        for (std::size_t i = 0; i < brushes.size(); ++i) {
            add_stored(made, stored(brushes[i]), brushes[i], brushes_);
        }
        for (std::size_t i = 0; i < surfaces.size(); ++i) {
            if (is_patch(surfaces[i])) {
                add_facets(made, surface_of(surfaces[i]));
            }
        }
        return made;
    }

    void prepare_render_data(std::string_view /*lit_file*/) override {
        for (std::size_t i = 0; i < shaders_.size(); ++i) {
            render_data_.textures.push_back({shaders_[i].name(64)});
        }
        for (std::size_t i = 0; i < lightmaps_.size(); ++i) {
            Lightmap& lightmap =
                render_data_.lightmaps.emplace_back(Lightmap{glm::ivec2{layout_.lightmap_side}});
            lightmap.samples.reserve(layout_.lightmap_samples());
            for (Record samples = lightmaps_[i]; !samples.at_end();) {
                lightmap.samples.push_back(take_light(samples));
            }
        }
        render_data_.is_lit = !lightmaps_.empty();
        for (std::size_t i = 0; i < vertices_.size() && !render_data_.is_lit; ++i) {
            render_data_.is_lit = take_light(vertices_[i].skip(layout_.normal_at + 12)) != Light{0};
        }
    }

    [[nodiscard]] std::vector<Polygon> polygons(Record model) override {
        const Lump surfaces = model.skip(24).range(surfaces_);
        std::vector<Polygon> polygons;
        for (std::size_t i = 0; i < surfaces.size(); ++i) {
            file_.tolerate([&] { add_polygons(polygons, surface_of(surfaces[i])); });
        }
        return polygons;
    }

private:
    [[nodiscard]] StoredBrush stored(Record record) const {
        const Lump sides = record.range(sides_);
        const ShaderBits shader{record.in(shaders_, record.i32())};
        StoredBrush brush{.contents = contents_by_bits(shader.contents, brush_bits::solid)};
        for (std::size_t i = 0; i < sides.size(); ++i) {
            Record side = sides[i];
            const glm::vec4 plane = side.in(planes_, side.i32()).plane();
            const std::uint32_t flags = ShaderBits{side.in(shaders_, side.i32())}.flags;
            // A shader's `noimpact` flag makes shots vanish, as sky does.
            constexpr std::uint32_t no_impact = 0x10;
            brush.sides.push_back(
                {plane, flags | ((flags & no_impact) != 0 ? face_bits::sky : 0U)});
            brush.ladder = brush.ladder || (flags & quake3_ladder_flag) != 0;
        }
        return brush;
    }

    [[nodiscard]] StoredSurface surface_of(const Record& record) const {
        Record fields = record;
        return {record, ShaderBits{fields.in(shaders_, fields.i32())}, fields.skip(4).i32(),
                fields};
    }

    [[nodiscard]] Corner corner_of(Record vertex, bool has_own_light) const {
        Record rest = Record{vertex}.skip(layout_.normal_at);
        Corner corner{vertex.point()};
        corner.uv = glm::vec2{vertex.loose(), vertex.loose()};
        corner.light_place = glm::clamp(glm::vec2{vertex.loose(), vertex.loose()}, 0.0F, 1.0F) *
                             static_cast<float>(layout_.lightmap_side);
        corner.normal = rest.loose_vector();
        corner.light = has_own_light ? take_light(rest) : corner.light;
        return corner;
    }

    [[nodiscard]] ControlGrid grid_of(StoredSurface surface, bool has_own_light) const {
        const Lump vertices = surface.ranges.range(vertices_);
        const std::size_t width = surface.record.skip(layout_.patch_size_at).u32();
        const std::size_t height = surface.record.u32();
        const auto is_fit = [](std::size_t side) {
            return side % 2 == 1 && side >= 3 && side <= longest_patch_side;
        };
        if (!is_fit(width) || !is_fit(height) || width * height != vertices.size()) {
            surface.record.fail("a patch of " + std::to_string(vertices.size()) +
                                " points cannot be " + std::to_string(width) + " by " +
                                std::to_string(height));
        }
        ControlGrid grid{width};
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            grid.points.push_back(corner_of(vertices[i], has_own_light));
        }
        return grid;
    }

    void add_facets(MapModel& model, const StoredSurface& surface) const {
        const Contents contents = contents_by_bits(surface.shader.contents, brush_bits::solid);
        if (contents != Contents::solid && contents != Contents::clip) {
            return;
        }
        const ControlGrid grid = grid_of(surface, false);
        // Each of a patch's planes is compared with all before it.
        const std::uint64_t cells = most_collision_cells(grid);
        surfaces_.spend(cells * (2 * brush_cost(16) + 8 * cells));
        std::vector<glm::vec3> points(grid.points.size());
        std::transform(grid.points.begin(), grid.points.end(), points.begin(),
                       [](const Corner& corner) { return corner.position; });
        try {
            for (const Brush& facet : facets_of({grid.width, points}, contents,
                                                (surface.shader.flags & face_bits::slick) != 0)) {
                model.solids.push_back({facet});
            }
        } catch (const Error& error) {
            surface.record.fail(error.what());
        }
    }

    void add_polygons(std::vector<Polygon>& polygons, const StoredSurface& surface) const {
        constexpr std::int32_t lit_by_vertices = -3;
        constexpr std::uint32_t unlit_flag = 0x400;
        Polygon style{.kind = look_by_bits(surface.shader),
                      .surface = {(surface.shader.flags & face_bits::slick) != 0,
                                  (surface.shader.flags & quake3_ladder_flag) != 0},
                      .uv_in_texels = false,
                      .texture = static_cast<std::uint32_t>(surface.shader.number)};
        if (style.kind == SurfaceKind::none || surface.kind < StoredSurface::flat ||
            surface.kind > StoredSurface::mesh) {
            return;
        }
        const std::int32_t lightmap = Record{surface.record}.skip(layout_.lightmap_at).i32();
        const bool is_stored =
            lightmap >= 0 && static_cast<std::size_t>(lightmap) < lightmaps_.size();
        const bool is_in_file =
            lightmaps_.size() == 0 && lightmap >= 0 && lightmap < most_lightmap_files;
        if (is_stored || is_in_file) {
            style.lightmap = static_cast<std::uint32_t>(lightmap);
            render_data_.lightmaps.resize(
                std::max(render_data_.lightmaps.size(), static_cast<std::size_t>(lightmap) + 1),
                Lightmap{glm::ivec2{layout_.lightmap_side}});
        }
        // If the lightmap's image is not found, the vertex colours are a close substitute.
        const bool has_own_light =
            render_data_.is_lit && !is_stored &&
            (lightmap >= 0 || surface.kind == StoredSurface::mesh ||
             (lightmap == lit_by_vertices && (surface.shader.flags & unlit_flag) == 0));
        if (surface.kind == StoredSurface::patch) {
            add_curve(polygons, grid_of(surface, has_own_light), style, surfaces_);
            return;
        }
        Record ranges = surface.ranges;
        const Lump vertices = ranges.range(vertices_);
        const Lump indices = ranges.range(indices_);
        surfaces_.spend(indices.size() / 3 * polygon_cost(3));
        const auto corner = [&](std::size_t at) {
            Record index = indices[at];
            return corner_of(index.in(vertices, index.i32()), has_own_light);
        };
        for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
            add_clockwise(polygons, style, corner(i), corner(i + 1), corner(i + 2));
        }
    }

    BspFile& file_;
    RenderData& render_data_;
    RecordLayout layout_;
    Lump shaders_;
    Lump planes_;
    Lump models_;
    Lump brushes_;
    Lump sides_;
    Lump vertices_;
    Lump indices_;
    Lump surfaces_;
    Lump lightmaps_;
};

}  // namespace

std::unique_ptr<BspModels> quake3_models(BspFile& file, MapData& map) {
    return std::make_unique<Quake3Models>(file, map);
}

}  // namespace strafelab
