#pragma once

// The entities of a mesh file, from their nodes to `MapData`.

#include "formats/common/map_data.hpp"

namespace strafelab {

/// A node that has keys, with the triangles of itself and of its children. Lengths are in units.
struct MeshEntity {
    MapEntity keys;
    glm::vec3 origin{0.0F};
    glm::dvec3 x_axis{1.0, 0.0, 0.0};  ///< Where the node's rotation takes +x.
    std::vector<TrianglePoints> objects{};
    std::vector<Polygon> polygons{};
};

/// Whether the class is only ever a point. Triangles on such a node just show it in the editor.
[[nodiscard]] bool is_point_class(std::string_view classname);

/// Adds an entity that has a model if it has triangles, and is a point if it has none.
void add_mesh_entity(MapData& map, MeshEntity entity);

/// Which game's rules the entities follow: that of the world's `game` key, or else a guess, as for
/// a .map.
[[nodiscard]] Dialect dialect_of_entities(const std::vector<MapEntity>& entities);

/// A hash of the entities' keys and shapes, and of the map's dialect. It is empty if none of that
/// affects play. Runs and best times depend on it, so keep its value the same in every release.
[[nodiscard]] std::string hash_of_entities(const MapData& map);

}  // namespace strafelab
