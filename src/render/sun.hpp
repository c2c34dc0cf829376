#pragma once

#include "level/level.hpp"

#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

namespace strafelab {

inline const glm::vec3 toward_sun = glm::normalize(glm::vec3{0.62F, -0.42F, 0.66F});

/// How the lab lights a level that has no light of its own.
struct Sun {
    glm::mat4 view_projection{1.0F};  ///< It covers the whole level.
    float width = 0.0F;               ///< The width of the area that it covers.
    float lamp = 0.0F;                ///< The strength of a light that the player carries.
};

[[nodiscard]] Sun sun_over(const Level& level);

}  // namespace strafelab
