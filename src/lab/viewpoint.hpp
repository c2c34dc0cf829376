#pragma once

#include "lab/lab.hpp"

#include <glm/vec2.hpp>

namespace strafelab {

/// When and from where a frame sees the game.
struct Viewpoint {
    float blend = 1.0F;      ///< How far it is between the last two ticks.
    glm::vec2 angles{0.0F};  ///< Pitch and yaw: the newest input, or between a replay's ticks.
    Camera camera;
};

[[nodiscard]] Viewpoint viewpoint_of(const Lab& lab);

}  // namespace strafelab
