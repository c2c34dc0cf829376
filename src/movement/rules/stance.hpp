#pragma once

#include <strafelab/collider.hpp>
#include <strafelab/settings.hpp>

#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>

namespace strafelab {

// The constants of a player's stance, for the movement rules and for code that places or draws one.

/// The feet are this far below the origin, whatever the size of the box.
constexpr float origin_height = 24.0F;

[[nodiscard]] inline float height_of(const Settings::Body& body, bool crouched) {
    return crouched ? std::min(body.crouch_height, body.height) : body.height;
}

/// `player_box`, inline.
[[nodiscard]] inline Box box_of(const Settings::Body& body, bool crouched) {
    const float half = body.width * 0.5F;
    return {{-half, -half, -origin_height},
            {half, half, height_of(body, crouched) - origin_height}};
}

/// The steepest floor: a surface whose normal has less z cannot be stood on.
constexpr float floor_limit = 0.7F;

[[nodiscard]] inline bool is_floor(glm::vec3 normal) {
    return normal.z >= floor_limit;
}

/// Floors, ramps and ceilings do not count as walls: giving back horizontal speed there would
/// create energy.
[[nodiscard]] inline bool is_wall(glm::vec3 normal) {
    return std::abs(normal.z) <= 0.1F;
}

}  // namespace strafelab
