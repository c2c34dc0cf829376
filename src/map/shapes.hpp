#pragma once

// An entity's brushes and patches as solids and surfaces.

#include "base/box.hpp"
#include "map/level.hpp"
#include "map/map_file.hpp"

#include <vector>

namespace strafelab {

/// What an entity's class makes of its brushes.
enum class Role : std::uint8_t {
    world,     ///< Each is what its textures say.
    obstacle,  ///< The same, but Quake's liquids are solid here.
    scenery,   ///< Drawn, and not solid.
    liquid,    ///< Water, unless the textures name another liquid.
    volume,    ///< A trigger, whatever its textures.
};

struct Shapes {
    std::vector<Brush> brushes;
    std::vector<Polygon> surfaces;
    Box bounds = no_box();

    void append(Shapes other);
};

/// Skips what has no volume, with a warning in `level`.
[[nodiscard]] Shapes shapes_of(const MapEntity& entity, Role role, Purpose purpose, Level& level);

void shift(MapEntity& entity, glm::dvec3 offset);

/// Removes the faces that two liquid brushes share or that line a basin, which would show through.
void drop_buried_liquid_faces(Level& level);

}  // namespace strafelab
