#include "lab/replay_camera.hpp"

#include "base/maths.hpp"

namespace strafelab {

void ReplayCamera::set_mode(Mode mode, glm::vec3 eye) {
    mode_ = mode;
    eye_ = eye;
}

void ReplayCamera::fly(const Input& input, double seconds) {
    const Command& command = input.command;
    const float speed = command.sprint ? 1800.0F : 600.0F;
    const Axes axes = view_axes(command.pitch, command.yaw);
    const float lift = (command.jump ? 1.0F : 0.0F) - (command.crouch ? 1.0F : 0.0F);
    eye_ += (command.forward * axes.forward + command.side * axes.right + lift * upward) *
            (speed * static_cast<float>(seconds));
}

Camera ReplayCamera::view(const Camera& own, glm::vec2 angles, const Controls& controls,
                          const Collider& scene) const {
    constexpr float chase_distance = 150.0F;
    constexpr float chase_pitch = 15.0F;
    if (mode_ == Mode::eyes) {
        return own;
    }
    if (mode_ == Mode::free) {
        const Axes axes = view_axes(controls.pitch(), controls.yaw());
        return {eye_, axes.forward, up_of(axes)};
    }
    const Axes axes = view_axes(chase_pitch + angles.x / 2.0F, angles.y);
    const glm::vec3 head = own.eye - own.bob * upward;
    const Box lens{glm::vec3{-4.0F}, glm::vec3{4.0F}};
    const Hit back =
        scene.sweep({head, head - chase_distance * axes.forward, lens, Blockers::visible});
    return {back.end, axes.forward, up_of(axes)};
}

}  // namespace strafelab
