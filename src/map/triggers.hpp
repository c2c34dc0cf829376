#pragma once

#include "map/entities.hpp"
#include "map/shapes.hpp"

namespace strafelab {

/// Whether an entity of this class is a volume that is neither solid nor drawn.
[[nodiscard]] bool is_trigger(const MapEntity& entity);

/// Fills `level.triggers`. Returns the trigger entities that are of no use to us.
std::vector<const MapEntity*> add_triggers(Level& level, const Entities& entities, Purpose purpose);

}  // namespace strafelab
