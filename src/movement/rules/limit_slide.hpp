#pragma once

// The slide of Quake III: the velocity never turns against the ground, its own first direction or
// anything met on the way.

#include "movement/rules/slide.hpp"

namespace strafelab {

/// Clips so that the result points very slightly away from the surface.
[[nodiscard]] glm::vec3 clipped_away(glm::vec3 velocity, glm::vec3 normal);

struct LimitSlide {
    glm::vec3 support{0.0F};  ///< Normal of the surface that the move leans on, or zero.
    float fall = 0.0F;        ///< Speed that gravity adds during the move.
    bool with_gravity = false;
    bool keep_velocity = false;  ///< Surfaces stop the box but take no speed.
};

void slide_within_limits(const Tick& tick, Move& move, const LimitSlide& rules);

}  // namespace strafelab
