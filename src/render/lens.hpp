#pragma once

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace strafelab {

/// `fov` is horizontal on a 4:3 screen. The vertical angle is the same in a window of any shape.
[[nodiscard]] inline glm::mat4 projection_for(float fov, glm::ivec2 size, float farthest) {
    constexpr float nearest = 2.0F;
    const float vertical = 2.0F * std::atan(std::tan(glm::radians(fov) / 2.0F) * 0.75F);
    return glm::perspective(vertical, static_cast<float>(size.x) / static_cast<float>(size.y),
                            nearest, farthest);
}

}  // namespace strafelab
