#pragma once

#include "formats/textures/material_set.hpp"
#include "level/level.hpp"
#include "render/vertex.hpp"

#include <strafelab/view.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/mat4x4.hpp>

#include <cmath>
#include <memory>
#include <optional>

namespace strafelab {

enum class Quality { low, medium, high };

/// Everything that the renderer needs to draw the world for one frame.
struct RenderFrame {
    std::shared_ptr<const Level> level;
    /// The level's own materials; null to draw it in the lab's style.
    std::shared_ptr<const MaterialSet> material_set;
    std::shared_ptr<const std::vector<Sign>> signs{};  ///< Null to show the level's own signs.
    Camera camera;
    float fov = 90.0F;
    float gamma = 1.0F;  ///< Applies only to the level's own materials.
    float time = 0.0F;
    Contents around_eye = Contents::empty;
    std::vector<Pose> poses;  ///< One for each body. A body with none is drawn where it was built.
    Triangles props;
    std::optional<glm::mat4> gun;  ///< The gun's transform, if it is shown.
    bool show_hidden = false;
};

/// `fov` is horizontal on a 4:3 screen. The vertical angle is the same in a window of any shape.
[[nodiscard]] inline glm::mat4 projection_for(float fov, glm::ivec2 size, float farthest) {
    constexpr float nearest = 2.0F;
    const float vertical = 2.0F * std::atan(std::tan(glm::radians(fov) / 2.0F) * 0.75F);
    return glm::perspective(vertical, static_cast<float>(size.x) / static_cast<float>(size.y),
                            nearest, farthest);
}

}  // namespace strafelab
