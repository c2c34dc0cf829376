#include "formats/mesh/import.hpp"

#include "base/box.hpp"
#include "base/hash.hpp"
#include "base/maths.hpp"
#include "collision/polyhedron.hpp"
#include "files/failure.hpp"
#include "files/file.hpp"
#include "formats/mesh/start.hpp"
#include "formats/mesh/triangulate.hpp"
#include "movement/rules/stance.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <cassert>
#include <tuple>

namespace strafelab {
namespace {

constexpr std::size_t beside_limit_mib = 512;
constexpr std::size_t most_materials = 4096;
constexpr std::size_t most_starts = 64;

glm::dvec3 with_z_up(glm::dvec3 v) {
    return {v.x, -v.z, v.y};
}

glm::vec3 encoded(glm::dvec3 linear) {
    const auto one = [](double part) {
        return part > 0.0 ? std::pow(std::min(part, 1.0), 1.0 / 2.2) : 0.0;
    };
    return glm::dvec3{one(linear.r), one(linear.g), one(linear.b)};
}

MapEntity start_entity(glm::vec3 feet, double yaw) {
    const std::string origin = fmt::format("{} {} {}", number_text(feet.x), number_text(feet.y),
                                           number_text(feet.z + origin_height));
    // Rounded, since arctangents differ in their last bits.
    return {
        0, "info_player_start", {{0, "origin", origin}, {0, "angle", fmt::format("{:.2f}", yaw)}}};
}

}  // namespace

Import::Import(const MapText& file, double scale, bool with_render_data)
    : file_(file), scale_(scale), with_render_data_(with_render_data), entities_(1) {
    map_.source = file.name;
    map_.entities.push_back({0, "worldspawn", {}, 0});
    map_.models.emplace_back();
    map_.render_data.textures.push_back({.name = "lab/plain"});
    map_.render_data.models.resize(with_render_data ? 1 : 0);
}

void Import::fail(const std::string& cause) const {
    fail_on(file_.name, cause);
}

void Import::warn(const std::string& message, std::size_t line) {
    constexpr std::size_t most_warnings = 100;
    if (std::vector<MapWarning>& all = map_.models.front().warnings; all.size() < most_warnings) {
        all.push_back({line, message});
    } else {
        leave_out(fmt::format("warnings past the first {}", most_warnings));
    }
}

bool Import::has_beside(std::string_view name) const {
    const std::optional<std::string> inner = inner_name(name);
    return inner && file_.files.has(file_.name_in_files.parent_path() / *inner);
}

bool Import::has_room_for(std::size_t bytes) {
    constexpr std::size_t limit = beside_limit_mib << 20U;
    bytes_read_ = std::min(bytes_read_ + bytes, limit + 1);
    return bytes_read_ <= limit;
}

std::string Import::read_beside(std::string_view name) {
    const std::optional<std::string> inner = inner_name(name);
    if (!inner) {
        throw Error(in_quotes(name) + " is outside the level's folder");
    }
    map_.files_beside.push_back(*inner);
    if (!has_beside(name)) {
        throw Error(in_quotes(name) + " is not in the level's folder");
    }
    if (!has_room_for(0)) {
        throw Error(
            fmt::format("the level's files pass the limit of {} MiB in all", beside_limit_mib));
    }
    std::string bytes =
        file_.files.bytes(file_.name_in_files.parent_path() / *inner, map_limit_mib);
    bytes_read_ += bytes.size();
    return bytes;
}

std::uint32_t Import::add_image(std::string name, std::string_view bytes) {
    if (!bytes.empty() && !has_room_for(bytes.size())) {
        leave_out(fmt::format("pictures past the limit of {} MiB in all", beside_limit_mib));
        bytes = {};
    }
    map_.render_data.images.push_back({std::move(name), std::string{bytes}});
    return static_cast<std::uint32_t>(map_.render_data.images.size() - 1);
}

std::uint32_t Import::add_image_file(const std::string& name) {
    const auto [entry, is_new] = image_files_.try_emplace(name);
    if (is_new) {
        entry->second = add_image(name, {});
        // Exporters often write the path that the image had on their own disk.
        const std::string last_part = name.substr(name.find_last_of("/\\") + 1);
        try {
            map_.render_data.images.back().bytes =
                read_beside(!has_beside(name) && has_beside(last_part) ? last_part : name);
        } catch (const Error& error) {
            warn(std::string{"left out a picture: "} + error.what());
        }
    }
    return entry->second;
}

std::uint32_t Import::add_material(std::string_view name, glm::dvec3 colour,
                                   MeshMaterial material) {
    std::vector<TextureName>& textures = map_.render_data.textures;
    if (textures.size() > most_materials) {
        leave_out(fmt::format("materials past the limit of {}", most_materials));
        return plain;
    }
    material.opacity = material.opacity < 1.0F ? std::max(material.opacity, 0.1F) : 1.0F;
    textures.push_back({.name = lowered(name), .colour = encoded(colour), .material = material});
    return static_cast<std::uint32_t>(textures.size() - 1);
}

std::size_t Import::add_entity(const MapEntity& keys, const MapNode& node, glm::dvec3 origin,
                               glm::dvec3 x_axis) {
    assert(keys.line == node.line());
    map_.nodes[node.line()] = node;
    if (keys.classname == "worldspawn") {
        add_world_keys(keys);
        return world;
    }
    entities_.push_back({keys, placed(origin, node.name), with_z_up(x_axis)});
    return entities_.size() - 1;
}

void Import::add_world_keys(const MapEntity& keys) {
    std::ranges::copy(keys.properties, std::back_inserter(map_.entities.front().properties));
}

void Import::select_entity(std::size_t entity) {
    assert(entity < entities_.size());
    selected_ = entity;
}

void Import::begin_part(std::string_view name, MeshRole role) {
    if (is_point_class(entities_[selected_].keys.classname)) {
        role = {.is_drawn = false, .is_solid = false};
    }
    parts_.push_back({std::string{name}, role, points_.size(), points_.size(), selected_});
}

void Import::add_any_start(glm::dvec3 origin, glm::dvec3 forward) {
    if (!names_a_start(parts_.back().name)) {
        return;
    }
    if (starts_.size() == most_starts) {
        leave_out(fmt::format("starts past the limit of {}", most_starts));
        return;
    }
    starts_.push_back({placed(origin), with_z_up(forward), parts_.size() - 1});
}

std::span<const glm::vec3> Import::points_of(const Part& part) const {
    return std::span{points_}.subspan(part.first_point, part.end_point - part.first_point);
}

glm::vec3 Import::placed(glm::dvec3 position, std::string_view name) const {
    const glm::dvec3 place = with_z_up(position) / scale_;
    if (!glm::all(glm::lessThanEqual(glm::abs(place), glm::dvec3{world_limit}))) {
        const bool is_number = std::isfinite(position.x + position.y + position.z);
        fail(fmt::format("{} has a point at ({:g}, {:g}, {:g}), which is {}",
                         name.empty() ? "it" : in_quotes(name), position.x, position.y, position.z,
                         is_number
                             ? fmt::format("more than {:g} from the origin; if its lengths are not "
                                           "metres, set lab_mesh_scale",
                                           world_limit * scale_)
                             : "no number"));
    }
    return place + 0.0;  // Never -0.
}

void Import::add_triangle(const std::array<MeshCorner, 3>& corners, std::uint32_t texture) {
    assert(!parts_.empty());
    if (points_.size() == 3 * most_triangles) {
        fail(fmt::format("has more than the limit of {} triangles", most_triangles));
    }
    const std::array places{placed(corners[0].position), placed(corners[1].position),
                            placed(corners[2].position)};
    points_.insert(points_.end(), places.begin(), places.end());
    parts_.back().end_point = points_.size();
    const glm::vec3 face = unit(glm::cross(places[1] - places[0], places[2] - places[0]));
    if (!with_render_data_ || !parts_.back().role.is_drawn || face == zero_vector) {
        return;
    }
    const std::optional<MeshMaterial>& material = map_.render_data.textures[texture].material;
    Polygon polygon{
        .uv_in_texels = false, .texture = texture, .opacity = material ? material->opacity : 1.0F};
    polygon.corners.reserve(3);
    for (std::size_t i = 0; i < 3; ++i) {
        const MeshCorner& corner = corners[i];
        const double length = glm::length(corner.normal);
        polygon.corners.push_back(
            {.position = places[i],
             .normal = std::isnormal(length) ? glm::vec3{with_z_up(corner.normal) / length} : face,
             .uv = corner.uv,
             .light = corner.colour == glm::vec3{1.0F} ? Light{128}
                                                       : Light{encoded(corner.colour) * 128.0F}});
    }
    entities_[parts_.back().entity].polygons.push_back(std::move(polygon));
}

void Import::add_hull(std::span<const glm::dvec3> points) {
    for (const glm::dvec3& point : points) {
        std::ignore = placed(point);  // It throws for a point that the hull could not take.
    }
    for (const auto& [a, b, c] : convex_hull(points)) {
        add_triangle({MeshCorner{points[a]}, {points[b]}, {points[c]}}, plain);
    }
}

void Import::apply_proxies() {
    std::set<std::string> names;
    std::map<std::string, std::size_t> entity_named;
    for (const Part& part : parts_) {
        if (!points_of(part).empty()) {
            names.insert(lowered(part.name));
            entity_named.try_emplace(lowered(part.name), part.entity);
        }
    }
    std::set<std::string> with_proxies;
    for (Part& part : parts_) {
        const std::optional<std::string> owner = proxied_name(lowered(part.name), names);
        if (owner && !points_of(part).empty()) {
            with_proxies.insert(*owner);
            part.entity = part.entity == world ? entity_named.at(*owner) : part.entity;
        }
    }
    for (Part& part : parts_) {
        part.has_proxy = !part.role.is_collider && with_proxies.contains(lowered(part.name));
    }
}

TrianglePoints Import::solid_points_of(const Part& part) const {
    const std::span<const glm::vec3> own = points_of(part);
    TrianglePoints solid;
    if (part.role.is_convex) {
        for (const auto& [a, b, c] : convex_hull(std::vector<glm::dvec3>(own.begin(), own.end()))) {
            solid.insert(solid.end(), {own[a], own[b], own[c]});
        }
    }
    // A flat part has no hull.
    return solid.empty() ? TrianglePoints(own.begin(), own.end()) : std::move(solid);
}

TrianglePoints Import::gather_solids() {
    TrianglePoints of_world;
    for (const Part& part : parts_) {
        if (points_of(part).empty()) {
            continue;
        }
        MeshEntity& entity = entities_[part.entity];
        if (is_point_class(entity.keys.classname)) {
            leave_out("objects that only mark a point entity");
        } else if (!part.role.is_solid) {
            leave_out(unused_parts);
        } else if (!part.has_proxy) {
            TrianglePoints solid = solid_points_of(part);
            if (with_render_data_ && !part.role.is_drawn) {
                add_unseen_polygons(solid, part.entity);
            }
            if (part.entity == world) {
                of_world.insert(of_world.end(), solid.begin(), solid.end());
            } else {
                entity.objects.push_back(std::move(solid));
            }
        }
    }
    return of_world;
}

/// They show with the clip brushes.
void Import::add_unseen_polygons(std::span<const glm::vec3> points, std::size_t entity) {
    assert(points.size() % 3 == 0);
    for (; !points.empty(); points = points.subspan(3)) {
        const glm::vec3 normal = unit(glm::cross(points[1] - points[0], points[2] - points[0]));
        entities_[entity].polygons.push_back(
            {.corners = {{points[0], normal}, {points[1], normal}, {points[2], normal}},
             .kind = SurfaceKind::clip});
    }
}

void Import::add_starts(std::span<const glm::vec3> points) {
    const World ground{{}, map_.models.front().meshes};
    // An entity may be the ground too. Only the level knows which are solid, and it checks again.
    const bool may_stand_on_entity = map_.models.size() > 1;
    for (const Start& start : starts_) {
        Box own = no_box();
        for (const glm::vec3& point : points_of(parts_[start.part])) {
            own = united(own, {point, point});
        }
        const glm::vec3 feet =
            is_empty(own) ? start.origin : glm::vec3{centre(own).x, centre(own).y, own.max.z};
        const double yaw = glm::degrees(std::atan2(start.forward.y, start.forward.x));
        if (may_stand_on_entity || has_ground_below(ground, feet)) {
            map_.entities.push_back(start_entity(feet, std::isfinite(yaw) ? yaw : 0.0));
        } else {
            warn("skipped a start with no ground below it");
        }
    }
    const auto is_start = [](const MapEntity& entity) { return is_spawn_class(entity.classname); };
    if (!points.empty() && std::ranges::none_of(map_.entities, is_start)) {
        if (const std::optional<glm::vec3> feet = find_footing(ground, points)) {
            map_.entities.push_back(start_entity(*feet, 90.0));
        } else {
            warn("found no place to stand; if the lengths are not metres, set lab_mesh_scale");
        }
    }
}

MapData Import::finish(std::string format) {
    apply_proxies();
    const TrianglePoints solid = gather_solids();
    if (with_render_data_) {
        map_.render_data.models.front() = std::move(entities_[world].polygons);
    }
    for (MeshEntity& entity : std::span{entities_}.subspan(1)) {
        add_mesh_entity(map_, std::move(entity));
    }
    if (!solid.empty()) {
        map_.models.front().meshes.push_back(mesh_of(solid));
    } else if (map_.models.size() == 1) {
        fail(points_.empty() ? "has no triangles" : "has no triangles that are solid");
    }
    map_.dialect = dialect_of_entities(map_.entities);
    const std::string logic = hash_of_entities(map_);
    const std::size_t first_start = map_.entities.size();
    add_starts(solid);

    // Hash only what affects play, so that changing a material does not change the hash.
    Hasher hasher;
    for (const glm::vec3& point : solid) {
        hasher.add(point.x);
        hasher.add(point.y);
        hasher.add(point.z);
    }
    std::string played = std::to_string(hasher.value()) + " ";
    for (const MapEntity& start : std::span{map_.entities}.subspan(first_start)) {
        played.append(" ").append(start.text("origin"));
    }
    map_.hash = text_hash(played + logic);
    map_.format = std::move(format);
    map_.mesh_scale = static_cast<float>(scale_);
    map_.counts = {.entities = map_.entities.size(),
                   .models = map_.models.size(),
                   .faces = points_.size() / 3,
                   .textures = map_.render_data.textures.size() - 1};
    return std::move(map_);
}

}  // namespace strafelab
