#pragma once

#include "map/entities.hpp"
#include "map/shapes.hpp"

namespace strafelab {

/// A `func_door` or `func_plat` with its solids.
struct MoverSource {
    const MapEntity* entity = nullptr;
    std::vector<Brush> brushes;
    Box bounds;
};

/// Fills `level.movers`, in the order given. The level's world must be built.
void add_movers(Level& level, const Entities& entities, const std::vector<MoverSource>& sources);

}  // namespace strafelab
