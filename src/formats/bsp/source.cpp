#include "files/archive.hpp"
#include "formats/bsp/brushes.hpp"
#include "formats/bsp/curves.hpp"
#include "formats/bsp/faces.hpp"
#include "formats/bsp/models.hpp"

#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace strafelab {
namespace {

constexpr std::uint32_t source_solid_bits = brush_bits::solid | brush_bits::window | 0x8U | 0x4000U;
constexpr std::uint32_t source_sky_flags = 0x6;
constexpr float to_screen = 1.0F / 2.2F;

SurfaceKind source_look(std::uint32_t flags) {
    constexpr std::uint32_t unseen = 0x3C0;
    constexpr std::uint32_t water = 0x8;
    constexpr std::uint32_t translucent = 0x10;
    for (const auto& [wanted, kind] : {std::pair{source_sky_flags, SurfaceKind::sky},
                                       {unseen, SurfaceKind::none},
                                       {water, SurfaceKind::water},
                                       {translucent, SurfaceKind::glass}}) {
        if ((flags & wanted) != 0) {
            return kind;
        }
    }
    return SurfaceKind::solid;
}

/// A record of the lump of faces, with its mapping.
struct SourceFace {
    Record record;
    std::vector<Corner> corners;  ///< Clockwise.
    std::int16_t displacement = -1;
    PlaceAxes light_axes{};
    std::uint32_t flags = 0;
    std::uint32_t material = 0;
};

/// The triangles of a displacement. A corner's `light_place` runs from 0 to 1.
std::vector<Polygon> displaced(const SourceFace& face, Record record, const Lump& all_points,
                               const Polygon& style) {
    const glm::vec3 start = record.point();
    const std::int32_t first = record.i32();
    const std::uint32_t power = record.skip(4).u32();
    if (power > 4 || face.corners.size() != 4) {
        record.fail("a displacement needs a face of four corners and a power of at most 4");
    }
    const std::size_t side = (std::size_t{1} << power) + 1;
    const Lump points = record.in(all_points, first, static_cast<std::int64_t>(side * side));
    points.spend(2 * points.size() * polygon_cost(3));
    std::vector<Corner> grid = displacement_grid(face.corners, start, side);
    for (std::size_t k = 0; k < points.size(); ++k) {
        Record point = points[k];
        const glm::vec3 direction = point.loose_vector();
        grid[k].position += direction * point.loose();
        if (glm::any(glm::greaterThan(glm::abs(grid[k].position), glm::vec3{world_limit}))) {
            point.fail("it lies outside the world");
        }
    }
    return displacement_triangles(grid, side, style);
}

/// Static props are in the game lump.
std::vector<StaticProp> solid_props_of(BspFile& file) {
    constexpr std::size_t name_size = 128;
    constexpr std::uint8_t solid_as_box = 2;
    constexpr std::size_t size_with_scale = 80;  // Global Offensive's.
    const Lump lump = file.game_lump("prps");
    std::vector<StaticProp> props;
    if (lump.empty()) {
        return props;
    }
    Record rest = lump.whole();
    std::vector<std::string> names;
    for (std::uint32_t left = rest.u32(); left > 0; --left) {
        names.push_back(rest.name(name_size));
    }
    for (std::uint32_t leaves = rest.u32(); leaves > 0; --leaves) {
        rest.skip(2);
    }
    const std::size_t count = rest.u32();
    const std::size_t size = count == 0 ? 0 : rest.bytes_left() / count;  // It differs by version.
    for (std::size_t i = 0; i < count; ++i) {
        const Record whole{lump, rest.take(size), i};
        Record record = whole;
        StaticProp prop{.origin = record.point(), .angles = record.loose_vector()};
        const std::size_t name = record.u16();
        const std::uint8_t solid = record.skip(4).u8();
        if (solid != 0) {
            prop.model = name < names.size() ? names[name] : "";
            prop.is_box = solid == solid_as_box;
            const bool has_scale = size == size_with_scale && file.format() == "vbsp21";
            prop.scale = has_scale ? Record{whole}.skip(76).loose() : 1.0F;
            props.push_back(std::move(prop));
        }
    }
    return props;
}

Files packed_files_of(BspFile& file) {
    const Lump lump = file.cosmetic_lump(40);
    // The compiler always writes a zip. One with no files is only its end record.
    if (lump.empty() || lump.bytes().starts_with("PK\5\6")) {
        return {};
    }
    try {
        return Files{std::make_shared<Archive>("the map's zip", std::string{lump.bytes()})};
    } catch (const Error& error) {
        lump.fail(error.what());
    }
}

class SourceModels final : public BspModels {
public:
    SourceModels(BspFile& file, MapData& map)
        : file_(file), render_data_(map.render_data), planes_(file.lump(1, 20)),
          materials_(file.cosmetic_lump(2, 32)), mappings_(file.cosmetic_lump(6, 72)),
          faces_(file.cosmetic_lump(7, 56)), models_(file.lump(14, 48)),
          brushes_(file.lump(18, 12)), sides_(file.lump(19, 8)), displacements_(file.lump(26, 176)),
          points_(file.lump(33, 20)),
          light_(file, "", {}, 1), edges_{file.cosmetic_lump(3, 12), file.cosmetic_lump(12, 4),
                                          file.cosmetic_lump(13, 4)},
          tree_(file.lump(5, 32), file.lump(10, file.version_of(10) == 0 ? 56 : 32), 24,
                file.lump(17, 2), brushes_),
          styles_(map.entities) {
        faces_ = faces_.empty() ? file.cosmetic_lump(58, 56) : faces_;
        map.counts.brushes = brushes_.size();
        map.counts.faces = faces_.size();
        map.counts.textures = materials_.size();
        file.tolerate([&] { map.props = solid_props_of(file); });
        file.tolerate([&] { render_data_.packed = packed_files_of(file); });
    }

    [[nodiscard]] const Lump& records() const override { return models_; }

    [[nodiscard]] MapModel solids(Record model) override {
        MapModel made;
        for (const Record& brush : tree_.brushes_of(model)) {
            add_stored(made, stored(brush), brush, brushes_);
        }
        if (displacements_.empty()) {
            return made;
        }
        const Lump faces = model.skip(40).range(faces_);
        for (std::size_t i = 0; i < faces.size(); ++i) {
            if (faces[i].skip(12).i16() != -1) {
                add_terrain(made, face_of(faces[i]));
            }
        }
        return made;
    }

    void prepare_render_data(std::string_view /*lit_file*/) override {
        const Lump names = file_.cosmetic_lump(43);
        const Lump offsets = file_.cosmetic_lump(44, 4);
        for (std::size_t i = 0; i < materials_.size(); ++i) {
            constexpr std::size_t longest_name = 256;
            Record material = materials_[i];
            const glm::vec3 colour = glm::clamp(material.loose_vector(), 0.0F, 1.0F);
            materials_.spend(sizeof(TextureName) + longest_name);
            render_data_.textures.push_back({.colour = glm::pow(colour, glm::vec3{to_screen})});
            file_.tolerate([&] {
                Record offset = material.in(offsets, material.i32());
                const std::size_t start = offset.in(names, offset.i32()).number();
                TextureName& texture = render_data_.textures.back();
                texture.name =
                    names.whole().skip(start).name(std::min(longest_name, names.size() - start));
                texture.size = glm::ivec2{material.i32(), material.i32()};
            });
        }
        light_ = file_.cosmetic_lump(8);
        if (light_.empty()) {
            light_ = file_.cosmetic_lump(53);
            faces_ = light_.empty() || file_.cosmetic_lump(58).empty()
                         ? faces_
                         : file_.cosmetic_lump(58, 56);
        }
        render_data_.is_lit = !light_.empty();
    }

    [[nodiscard]] std::vector<Polygon> polygons(Record model) override {
        const Lump faces = model.skip(40).range(faces_);
        std::vector<Polygon> polygons;
        for (std::size_t i = 0; i < faces.size(); ++i) {
            file_.tolerate([&] { add_polygons(polygons, face_of(faces[i])); });
        }
        return polygons;
    }

private:
    [[nodiscard]] StoredBrush stored(Record record) const {
        const Lump sides = record.range(sides_);
        const std::uint32_t bits = record.u32();
        StoredBrush brush{.contents = contents_by_bits(bits, source_solid_bits),
                          .ladder = (bits & brush_bits::ladder) != 0};
        for (std::size_t i = 0; i < sides.size(); ++i) {
            Record side = sides[i];
            const glm::vec4 plane = side.in(planes_, side.u16()).plane();
            const std::int16_t mapping = side.i16();
            SurfaceKind kind = SurfaceKind::none;
            if (mapping != -1) {
                file_.tolerate(
                    [&] { kind = source_look(side.in(mappings_, mapping).skip(64).u32()); });
            }
            brush.sides.push_back({plane, (kind == SurfaceKind::sky ? face_bits::sky : 0) |
                                              (kind == SurfaceKind::none ? face_bits::unseen : 0)});
        }
        return brush;
    }

    [[nodiscard]] SourceFace face_of(Record record) const {
        SourceFace face{record};
        const glm::vec3 normal{record.in(planes_, record.u16()).plane()};
        const std::int32_t first = record.skip(2).i32();
        const std::int16_t count = record.i16();
        const std::int16_t number = record.i16();
        face.displacement = record.i16();
        PlaceAxes texture_axes{};
        file_.tolerate([&] {
            Record mapping = record.in(mappings_, number);
            texture_axes = {mapping.axis(), mapping.axis()};
            face.light_axes = {mapping.axis(), mapping.axis()};
            face.flags = mapping.u32();
            face.material =
                static_cast<std::uint32_t>(mapping.in(materials_, mapping.i32()).number());
        });
        face.corners = edges_.corners(record, first, count, normal, texture_axes);
        return face;
    }

    void add_terrain(MapModel& model, const SourceFace& face) const {
        constexpr std::uint32_t lets_players_through = 0x80000004;
        const Record record = face.record.in(displacements_, face.displacement);
        const std::vector<Polygon> triangles = displaced(face, record, points_, {});
        if ((Record{record}.skip(24).u32() & lets_players_through) == lets_players_through) {
            return;
        }
        displacements_.spend(triangles.size() * brush_cost(8));
        for (const Polygon& triangle : triangles) {
            const std::vector<Corner>& c = triangle.corners;
            if (const auto brush = triangle_brush({c[0].position, c[1].position, c[2].position})) {
                model.solids.push_back({*brush});
            }
        }
    }

    void add_polygons(std::vector<Polygon>& polygons, const SourceFace& face) {
        Polygon polygon{.kind = source_look(face.flags), .texture = face.material};
        polygon.opacity =
            polygon.kind == SurfaceKind::glass || polygon.kind == SurfaceKind::water ? 0.5F : 1.0F;
        if (face.corners.size() < 3) {
            return;
        }
        if (polygon.kind != SurfaceKind::none) {
            file_.tolerate([&] { polygon.lightmap = add_lightmap(face); });
        }
        const glm::vec2 size{polygon.lightmap ? render_data_.lightmaps.back().size : glm::ivec2{1}};
        if (face.displacement != -1) {
            const Record record = face.record.in(displacements_, face.displacement);
            for (Polygon& triangle : displaced(face, record, points_, polygon)) {
                for (Corner& corner : triangle.corners) {
                    corner.light_place = 0.5F + corner.light_place * (size - 1.0F);
                }
                polygons.push_back(std::move(triangle));
            }
            return;
        }
        Record fields = Record{face.record}.skip(28);
        const glm::vec2 first{fields.i32(), fields.i32()};
        polygon.corners.assign(face.corners.rbegin(), face.corners.rend());
        for (Corner& corner : polygon.corners) {
            corner.light_place = glm::clamp(place_on(face.light_axes, corner.position) - first,
                                            glm::vec2{0.0F}, size - 1.0F) +
                                 0.5F;
        }
        polygons.push_back(std::move(polygon));
    }

    std::optional<std::uint32_t> add_lightmap(const SourceFace& face) {
        constexpr std::uint32_t unlit = source_sky_flags | 0x400U;
        constexpr std::uint32_t bumped = 0x800;
        Record fields = Record{face.record}.skip(16);
        const std::vector<bool> blocks = styles_.blocks(fields.take(4));
        std::int64_t offset = fields.i32();
        if (!render_data_.is_lit || (face.flags & unlit) != 0 || offset == -1 || blocks.empty()) {
            return std::nullopt;
        }
        const glm::uvec2 last{fields.skip(12).u32(), fields.u32()};
        const glm::ivec2 size = lightmap_size(glm::vec2{last} + 1.0F, fields);
        const std::int64_t samples = std::int64_t{size.x} * size.y;
        // Check the range before allocating for it.
        std::ignore = fields.in(light_, offset, 4 * samples);
        light_.spend(sizeof(Lightmap) + static_cast<std::uint64_t>(samples) * sizeof(glm::vec3));
        std::vector<glm::vec3> linear(static_cast<std::size_t>(samples), glm::vec3{0.0F});
        for (const bool shines : blocks) {
            Record block = fields.in(light_, offset, 4 * samples).whole();
            for (std::size_t i = 0; shines && i < linear.size(); ++i) {
                const glm::vec3 colour{block.u8(), block.u8(), block.u8()};
                const int exponent = std::min<int>(static_cast<std::int8_t>(block.u8()), 16);
                linear[i] += colour * std::ldexp(1.0F / 255.0F, exponent);
            }
            offset += ((face.flags & bumped) != 0 ? 16 : 4) * samples;
        }
        Lightmap& lightmap = render_data_.lightmaps.emplace_back(Lightmap{size});
        lightmap.samples.reserve(linear.size());
        for (const glm::vec3& light : linear) {
            lightmap.samples.emplace_back(
                glm::min(128.0F * glm::pow(light, glm::vec3{to_screen}) + 0.5F, 255.0F));
        }
        return static_cast<std::uint32_t>(render_data_.lightmaps.size() - 1);
    }

    BspFile& file_;
    RenderData& render_data_;
    Lump planes_;
    Lump materials_;
    Lump mappings_;
    Lump faces_;
    Lump models_;
    Lump brushes_;
    Lump sides_;
    Lump displacements_;
    Lump points_;
    Lump light_;
    EdgeLumps edges_;
    BrushTree tree_;
    LightStyles styles_;
};

}  // namespace

std::unique_ptr<BspModels> source_models(BspFile& file, MapData& map) {
    return std::make_unique<SourceModels>(file, map);
}

}  // namespace strafelab
