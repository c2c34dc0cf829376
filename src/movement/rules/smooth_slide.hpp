#pragma once

// Our own slide: it follows floors, climbs steps, and stops only for geometry that is in the way.

#include "movement/rules/slide.hpp"

namespace strafelab {

/// A floor this near below the feet can be landed on.
constexpr float landing_range = 0.25F;

struct Footing {
    glm::vec3 ground{0.0F};  ///< Normal of the floor that is walked on; zero in the air.
    bool cradled = false;    ///< Steep surfaces together hold the player up as a floor would.
};

/// Makes `move`, walking on `ground` or, if that is zero, flying. A walker's velocity stays
/// horizontal unless a slope throws the player into the air. Returns the footing that it ended
/// with.
Footing slide_smoothly(const Tick& tick, Move& move, glm::vec3 ground);

/// Our own step. If the surface that `move` has just hit is the side of something low with a floor
/// on top, lifts the move onto that floor's edge and returns true. It looks only at the obstacle,
/// so it works the same at any speed and tick rate, and as often in a tick as there are stairs.
bool climb_step(const Tick& tick, Move& move, glm::vec3 normal);

}  // namespace strafelab
