#pragma once

#include "level/map_entities.hpp"

#include <vector>

namespace strafelab {

[[nodiscard]] bool is_spawn(const MapEntity& map_entity);

/// Fills `level.spawns` with places that are free and above ground, the best first. If the map
/// names none, looks for one on `brushes`. The level's bodies must be built.
void add_spawns(Level& level, const MapEntities& map_entities, const std::vector<Brush>& brushes);

}  // namespace strafelab
