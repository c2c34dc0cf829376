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

/// All that one frame shows of the world.
struct RenderFrame {
    std::shared_ptr<const Level> level;
    std::shared_ptr<const MaterialSet> material_set;  ///< The level's own look; null for the lab's.
    std::shared_ptr<const std::vector<Sign>> signs{};  ///< Null for the level's own.
    Camera camera;
    float fov = 90.0F;
    float gamma = 1.0F;  ///< For the level's own look.
    float time = 0.0F;
    Contents around_eye = Contents::empty;
    std::vector<Pose> poses;  ///< One for each body; those left out stand as drawn.
    Triangles props;
    std::optional<glm::mat4> gun;  ///< Where it is, if it is shown.
    bool show_hidden = false;
};

[[nodiscard]] Pose pose_of(const RenderFrame& frame, BodyId body);

/// From where a body was built to where it is. One that is absent shrinks to a point.
[[nodiscard]] glm::mat4 model_of(const RenderFrame& frame, BodyId body);

}  // namespace strafelab
