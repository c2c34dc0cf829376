#include "formats/bsp/faces.hpp"

#include "base/text.hpp"
#include "formats/bsp/models.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace strafelab {
namespace {

/// Sets the corners' lightmap coordinates, at one sample for every 16 texels, and returns the
/// lightmap's size.
glm::vec2 lay_light_by_texels(std::vector<Corner>& corners) {
    glm::vec2 least = corners.front().uv;
    glm::vec2 greatest = least;
    for (const Corner& corner : corners) {
        least = glm::min(least, corner.uv);
        greatest = glm::max(greatest, corner.uv);
    }
    const glm::vec2 first = glm::floor(least / 16.0F);
    for (Corner& corner : corners) {
        corner.light_place = corner.uv / 16.0F - first + 0.5F;
    }
    return glm::ceil(greatest / 16.0F) - first + 1.0F;
}

/// Adds a block of grey or coloured samples.
void add_block(std::vector<Light>& samples, std::string_view block) {
    const bool is_grey = block.size() == samples.size();
    const char* next = block.data();
    for (Light& sample : samples) {
        for (int part = 0; part < 3; ++part) {
            const int more = static_cast<unsigned char>(next[is_grey ? 0 : part]);
            sample[part] = static_cast<std::uint8_t>(std::min(sample[part] + more, 255));
        }
        next += is_grey ? 1 : 3;
    }
}

}  // namespace

glm::vec2 place_on(const PlaceAxes& axes, glm::vec3 point) {
    const auto along = [p = glm::dvec3{point}](glm::dvec4 axis) {
        return static_cast<float>(p.x * axis.x + p.y * axis.y + p.z * axis.z + axis.w);
    };
    return {along(axes[0]), along(axes[1])};
}

glm::ivec2 lightmap_size(glm::vec2 size, const Record& face) {
    constexpr int widest = 1024;
    if (std::max(size.x, size.y) > float{widest}) {
        face.fail("its lightmap is past the limit of " + std::to_string(widest) +
                  " samples a side");
    }
    return size;
}

std::vector<Corner> EdgeLumps::corners(const Record& face, std::int64_t first, std::int64_t count,
                                       glm::vec3 normal, const PlaceAxes& texture) const {
    const Lump own = face.in(uses, first, count);
    own.spend(polygon_cost(own.size()));
    std::vector<Corner> corners;
    corners.reserve(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) {
        Record use = own[i];
        const std::int64_t number = use.i32();
        Record edge = use.in(edges, std::abs(number));
        const std::array ends{edge.index(), edge.index()};
        const glm::vec3 point = edge.in(vertices, ends[number < 0 ? 1 : 0]).point();
        corners.push_back({point, normal, place_on(texture, point)});
    }
    return corners;
}

LightStyles::LightStyles(const std::vector<MapEntity>& entities) {
    constexpr int first_switched = 32;
    for (const MapEntity& entity : entities) {
        const double style = parse_number<double>(entity.text("style")).value_or(0.0);
        if (entity.classname.starts_with("light") && style >= first_switched && style < 255 &&
            std::fmod(parse_number<double>(entity.text("spawnflags")).value_or(0.0), 2.0) == 1.0) {
            off_.set(static_cast<std::size_t>(style));
        }
    }
}

std::vector<bool> LightStyles::blocks(std::string_view styles) const {
    std::vector<bool> shine;
    for (const char style : styles.substr(0, styles.find('\xFF'))) {
        shine.push_back(!off_[static_cast<unsigned char>(style)]);
    }
    return shine;
}

FaceReader::FaceReader(BspFile& file, MapData& map, const EdgeLumps& edges,
                       const Lump& mapping_records, std::vector<Mapping> mappings,
                       const Lump& light, std::size_t stride)
    : file_(file), render_data_(map.render_data), edges_(edges), planes_(file.lump(1, 20)),
      mapping_records_(mapping_records), mappings_(std::move(mappings)), light_(light),
      stride_(stride), decoupled_(file, "", {}, 1), styles_(map.entities) {
    file.tolerate([&] { decoupled_ = file.extension("decoupled_lm", 40); });
    render_data_.is_lit = !light.empty();
}

std::vector<Polygon> FaceReader::polygons(const Lump& faces) {
    std::vector<Polygon> polygons;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        file_.tolerate([&] { add_face(polygons, faces[i]); });
    }
    return polygons;
}

void FaceReader::add_face(std::vector<Polygon>& polygons, Record face) {
    const glm::vec3 normal{face.in(planes_, face.index()).plane()};
    const bool is_flipped = face.index() != 0;
    const std::int32_t first = face.i32();
    const std::uint32_t count = face.index();
    const std::uint32_t number = face.index();
    Mapping mapping;
    file_.tolerate([&] { mapping = mappings_[face.in(mapping_records_, number).number()]; });
    Polygon& polygon = mapping.polygon;
    polygon.corners =
        edges_.corners(face, first, count, is_flipped ? -normal : normal, mapping.axes);
    if (count < 3) {
        return;
    }
    std::reverse(polygon.corners.begin(), polygon.corners.end());
    if (render_data_.is_lit && !mapping.is_unlit && polygon.kind != SurfaceKind::none) {
        file_.tolerate([&] { add_light(polygon, face); });
    }
    polygons.push_back(std::move(polygon));
}

void FaceReader::add_light(Polygon& polygon, Record face) {
    const std::vector<bool> blocks = styles_.blocks(face.take(4));
    std::int64_t offset = face.i32();
    glm::vec2 size = lay_light_by_texels(polygon.corners);
    if (!decoupled_.empty()) {
        Record own = face.in(decoupled_, static_cast<std::int64_t>(face.number()));
        size = glm::vec2{own.u16(), own.u16()};
        offset = own.i32();
        const PlaceAxes axes{own.axis(), own.axis()};
        for (Corner& corner : polygon.corners) {
            corner.light_place =
                glm::clamp(place_on(axes, corner.position) + 0.5F, glm::vec2{0.0F}, size);
        }
    }
    if (offset == -1 || blocks.empty() || size.x * size.y == 0.0F) {
        const bool is_black =
            polygon.kind == SurfaceKind::solid || polygon.kind == SurfaceKind::glass;
        for (Corner& corner : polygon.corners) {
            corner.light = is_black ? Light{0} : corner.light;
        }
        return;
    }
    const glm::ivec2 sides = lightmap_size(size, face);
    const std::size_t samples =
        static_cast<std::size_t>(sides.x) * static_cast<std::size_t>(sides.y);
    const auto length = static_cast<std::int64_t>(samples * stride_);
    std::ignore = face.in(light_, offset, length);  // Without its first block, it stays unlit.
    light_.spend(sizeof(Lightmap) + samples * sizeof(Light));
    polygon.lightmap = static_cast<std::uint32_t>(render_data_.lightmaps.size());
    render_data_.lightmaps.push_back({sides, std::vector<Light>(samples, Light{0})});
    for (const bool shines : blocks) {
        const Lump block = face.in(light_, offset, length);
        if (shines) {
            add_block(render_data_.lightmaps.back().samples, block.bytes());
        }
        offset += length;
    }
}

}  // namespace strafelab
