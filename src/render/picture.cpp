#include "render/picture.hpp"

#include "base/maths.hpp"

namespace strafelab {

Pose pose_of(const Picture& picture, BodyId body) {
    return body < picture.poses.size() ? picture.poses[body] : Pose{};
}

glm::mat4 model_of(const Picture& picture, BodyId body) {
    const Pose pose = pose_of(picture, body);
    const Hinge& hinge = picture.level->bodies[body].hinge;
    const Turn turn{hinge.axis, pose.degrees};
    const float size = pose.present ? 1.0F : 0.0F;
    return {glm::vec4{turn({size, 0, 0}), 0.0F}, glm::vec4{turn({0, size, 0}), 0.0F},
            glm::vec4{turn({0, 0, size}), 0.0F}, glm::vec4{posed(zero_vector, hinge, pose), 1.0F}};
}

}  // namespace strafelab
