#include "lab/session/camera.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "lab/session/session.hpp"
#include "movement/rules/stance.hpp"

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

namespace {

constexpr float farthest_aim = 16384.0F;

/// Where a player would stand on a ledge, if the hit is on the wall just below its lip.
std::optional<glm::vec3> ledge_above(const Hit& hit, float distance, const Box& box,
                                     const Collider& scene) {
    if (is_floor(hit.normal) || is_floor(-hit.normal)) {
        return std::nullopt;
    }
    // It is harder to aim well from afar.
    const float lip = std::clamp(0.05F * distance, 24.0F, 64.0F);
    // Well back from the edge, the goal cannot be reached by jumping against the wall.
    for (const float inset : {24.0F, 4.0F}) {
        const glm::vec3 low = hit.end - inset * unit(horizontal(hit.normal)) - box.min.z * upward;
        for (const float rise : {lip, lip / 2.0F, 4.0F}) {
            const Hit top = scene.sweep({low + rise * upward, low - upward, box});
            if (!top.starts_solid && top.fraction < 1.0F && is_floor(top.normal)) {
                return top.end;
            }
        }
    }
    return std::nullopt;
}

}  // namespace

Viewpoint viewpoint_of(const Session& session) {
    Settings settings = session.tuning().settings;
    if (session.preferences().display.comfort) {
        settings.sway.roll_angle = 0.0F;
        settings.sway.bob = 0.0F;
    }
    const float blend = session.clock.blend(session.tick_seconds());
    const glm::vec2 angles = !session.is_live()
                                 ? session.game().angles(blend)
                                 : glm::vec2{session.controls.pitch(), session.controls.yaw()};
    const GameScene scene = session.game().scene(settings.model);
    Camera own = session.game().camera(angles, blend, settings);
    if (settings.body.eye_height > settings.body.height && !session.game().state().noclip) {
        // Counter-Strike's eye is above its box, and would look through a low ceiling.
        constexpr float clearance = 12.0F;
        const glm::vec3 chest = own.eye - origin_height * upward;
        const Hit roof = scene.sweep({chest, own.eye + clearance * upward, {}, Blockers::visible});
        own.eye.z = roof.starts_solid ? own.eye.z : roof.end.z - clearance;
    }
    return {blend, angles, session.camera.view(own, angles, session.controls, scene)};
}

std::optional<Hit> aimed_surface(const Session& session) {
    const Camera camera = viewpoint_of(session).camera;
    const Hit hit =
        session.game()
            .scene(session.tuning().settings.model)
            .sweep({camera.eye, camera.eye + farthest_aim * camera.forward, {}, Blockers::visible});
    return hit.fraction < 1.0F && hit.contents != Contents::sky ? std::optional{hit} : std::nullopt;
}

std::optional<glm::vec3> aimed_standing_place(const Session& session) {
    const std::optional<Hit> aimed = aimed_surface(session);
    if (!aimed) {
        return std::nullopt;
    }
    const Settings& settings = session.tuning().settings;
    const GameScene scene = session.game().scene(settings.model);
    const Box box = player_box(settings, false);
    const float distance = glm::distance(viewpoint_of(session).camera.eye, aimed->end);
    if (const std::optional<glm::vec3> top = ledge_above(*aimed, distance, box, scene)) {
        return top;
    }
    const float clearance = glm::dot(glm::abs(aimed->normal), box.max - centre(box)) + 1.0F;
    const glm::vec3 free =
        player_at(aimed->end + clearance * aimed->normal - centre(box), settings, scene).origin;
    const Hit below = scene.sweep({free, free - farthest_aim * upward, box});
    return below.fraction < 1.0F ? std::optional{below.end} : std::nullopt;
}

}  // namespace strafelab
