#pragma once

// An entity's brushes, sorted into solids and polygons according to its class.

#include "base/box.hpp"
#include "level/level.hpp"

namespace strafelab {

/// How an entity's class treats its brushes.
enum class Role : std::uint8_t {
    world,     ///< Each brush is what its textures say.
    obstacle,  ///< The same, but Quake's liquids are solid here.
    scenery,   ///< Drawn, and not solid.
    liquid,    ///< Water, unless the textures name another liquid.
    volume,    ///< A trigger, whatever its textures. Of triangles, it is their box.
    ladder,    ///< The same, but of triangles it is each object's convex hull.
};

/// The role for a class that has no behaviour.
[[nodiscard]] Role role_of(std::string_view classname);

struct Shape {
    std::vector<Solid> solids;
    std::vector<Polygon> polygons;
    Box bounds = no_box();  ///< Of all that is solid or, for scenery, would have been.
    std::vector<Hulls> hulls{};
    std::vector<Mesh> meshes{};  ///< Only the world has any.
    TrianglePoints
        triangles{};  ///< What is solid of an entity, and could not be made into brushes.

    [[nodiscard]] std::vector<Brush> brushes() const;
    void move(glm::vec3 offset);
};

/// The entity must have a model, whose polygons it takes out of the map. It may add to that model's
/// warnings.
[[nodiscard]] Shape shape_of(MapData& map, const MapEntity& entity, Role role);

/// Removes the sides that two liquid brushes share or that line a basin, which would show through.
void drop_buried_liquid_sides(Level& level);

}  // namespace strafelab
