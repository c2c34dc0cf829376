#pragma once

#include "movement/rules/slide.hpp"

namespace strafelab {

/// Our own step. If the surface that `move` has just hit is the side of something low with a floor
/// on top, lifts the move onto that floor's edge and returns true. It looks only at the obstacle,
/// so it works the same at any speed and tick rate, and as often in a tick as there are stairs.
bool climb_step(const Tick& tick, Move& move, glm::vec3 normal);

}  // namespace strafelab
