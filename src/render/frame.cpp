#include "render/frame.hpp"

#include "base/maths.hpp"

namespace strafelab {

Pose pose_of(const RenderFrame& frame, BodyId body) {
    return body < frame.poses.size() ? frame.poses[body] : Pose{};
}

glm::mat4 model_of(const RenderFrame& frame, BodyId body) {
    const Pose pose = pose_of(frame, body);
    const Hinge& hinge = frame.level->bodies[body].hinge;
    const Turn turn{hinge.axis, pose.degrees};
    const float size = pose.present ? 1.0F : 0.0F;
    return {glm::vec4{turn({size, 0, 0}), 0.0F}, glm::vec4{turn({0, size, 0}), 0.0F},
            glm::vec4{turn({0, 0, size}), 0.0F}, glm::vec4{posed(zero_vector, hinge, pose), 1.0F}};
}

}  // namespace strafelab
