#pragma once

#include "map/entities.hpp"

#include <vector>

namespace strafelab {

[[nodiscard]] bool is_spawn(const MapEntity& entity);

/// Fills `level.spawns` with places that are free and above ground, the best first. If the map
/// names none, looks for one on `brushes`. The level's world and movers must be built.
void add_spawns(Level& level, const Entities& entities, const std::vector<Brush>& brushes);

}  // namespace strafelab
