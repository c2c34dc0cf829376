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

/// What the crosshair is on. None for the sky or the void.
[[nodiscard]] std::optional<Hit> aimed_surface(const Lab& lab);

/// The origin of a player who stands there, or on the floor below.
[[nodiscard]] std::optional<glm::vec3> aimed_standing_place(const Lab& lab);

}  // namespace strafelab
