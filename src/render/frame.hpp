#pragma once

#include "formats/textures/material_set.hpp"
#include "level/level.hpp"
#include "render/vertex.hpp"

#include <strafelab/view.hpp>

#include <glm/mat4x4.hpp>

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

}  // namespace strafelab
