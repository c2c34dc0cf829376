#pragma once

// Our own model's walking, falling and swimming, without its steering. The `doom` model shares
// this.

#include "movement/rules/tick.hpp"

namespace strafelab {

/// Frees a stuck player, finds the ground and the water, and acts on the jump key.
/// Returns false if water has taken over the steering for this tick.
bool prepare_to_move(Tick& tick);

/// The normal of a slope that the player is on and cannot stand on, or zero.
[[nodiscard]] glm::vec3 steep_slope_below(const Tick& tick);

/// Walks along the ground, or falls, flies or swims.
void travel_smoothly(Tick& tick);

}  // namespace strafelab
