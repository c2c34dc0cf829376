#include "formats/mesh/entities.hpp"

#include "base/text.hpp"
#include "collision/polyhedron.hpp"
#include "formats/map/file.hpp"
#include "formats/map/hash.hpp"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace strafelab {
namespace {

/// Metres in single precision miss a whole number of units by a little. This takes that error out,
/// so that a door that was built 64 units wide moves as one does in a .map.
glm::vec3 snapped_to_units(glm::vec3 point) {
    constexpr float tolerance = 1.0F / 256.0F;
    const glm::vec3 whole = glm::round(point) + 0.0F;  // Never -0.
    return glm::mix(point, whole, glm::lessThan(glm::abs(point - whole), glm::vec3{tolerance}));
}

/// From 0 up to 360, since -1 and -2 mean up and down. It is rounded, since arctangents differ in
/// their last bits.
double yaw_of_axis(glm::dvec3 axis) {
    const bool has_yaw = std::abs(axis.x) + std::abs(axis.y) > 1e-4 * std::abs(axis.z);
    const double hundredths = std::round(100.0 * glm::degrees(std::atan2(axis.y, axis.x)));
    return has_yaw ? std::fmod(hundredths + 36000.0, 36000.0) / 100.0 : 0.0;
}

/// The node gives a point entity the keys that it lacks.
void add_place_keys(MeshEntity& entity) {
    MapEntity& keys = entity.keys;
    if (keys.find("origin") == nullptr) {
        const glm::vec3 at = snapped_to_units(entity.origin);
        keys.properties.push_back(
            {keys.line, "origin",
             number_text(at.x) + " " + number_text(at.y) + " " + number_text(at.z)});
    }
    // A multi_manager would take the key for the name of a target.
    const double yaw = yaw_of_axis(entity.x_axis);
    if (yaw != 0.0 && keys.find("angle") == nullptr && keys.find("angles") == nullptr &&
        keys.classname != "multi_manager") {
        keys.properties.push_back({keys.line, "angle", number_text(yaw)});
    }
}

}  // namespace

bool is_point_class(std::string_view classname) {
    constexpr std::array<std::string_view, 9> prefixes{"info_",   "item_",   "key_",
                                                       "weapon_", "ammo_",   "monster_",
                                                       "path_",   "target_", "misc_teleporter"};
    return is_spawn_class(classname) ||
           std::ranges::any_of(prefixes, [classname](std::string_view prefix) {
               return classname.starts_with(prefix);
           });
}

void add_mesh_entity(MapData& map, MeshEntity entity) {
    if (entity.objects.empty()) {
        add_place_keys(entity);
    } else {
        for (TrianglePoints& object : entity.objects) {
            std::ranges::transform(object, object.begin(), snapped_to_units);
        }
        entity.keys.model = map.models.size();
        map.models.push_back({.pivot = parse_triple(entity.keys.text("origin"), float{world_limit})
                                           .value_or(snapped_to_units(entity.origin)),
                              .objects = std::move(entity.objects)});
        if (!map.render_data.models.empty()) {
            map.render_data.models.push_back(std::move(entity.polygons));
        }
    }
    map.entities.push_back(std::move(entity.keys));
}

Dialect dialect_of_entities(const std::vector<MapEntity>& entities) {
    MapFile file{.game_comment = lowered(trimmed(entities.front().text("game")))};
    for (const MapEntity& entity : entities) {
        file.entities.push_back({entity, {}, {}});
    }
    return dialect_of(file);
}

std::string hash_of_entities(const MapData& map) {
    PlayHash hash{map.dialect};
    for (const MapEntity& entity : map.entities) {
        if (entity.properties.empty()) {
            continue;  // It is the world, and the file gave it no keys.
        }
        hash.add_keys(entity);
        if (entity.model.value_or(0) != 0) {
            hash.add_objects(map.models[entity.model.value_or(0)]);
        }
    }
    return hash.text() == PlayHash{Dialect::quake}.text() ? "" : hash.text();
}

}  // namespace strafelab
