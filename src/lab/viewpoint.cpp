#include "lab/viewpoint.hpp"

#include "base/box.hpp"

namespace strafelab {

constexpr float farthest_aim = 16384.0F;

Viewpoint viewpoint_of(const Lab& lab) {
    Settings settings = lab.tuning().settings;
    if (lab.config().preferences.display.comfort) {
        settings.sway.roll_angle = 0.0F;
        settings.sway.bob = 0.0F;
    }
    const float blend = lab.clock().blend(tick_length(settings));
    const glm::vec2 angles = lab.replay() != nullptr
                                 ? lab.game().angles(blend)
                                 : glm::vec2{lab.controls().pitch(), lab.controls().yaw()};
    return {blend, angles,
            lab.camera().view(lab.game().camera(angles, blend, settings), angles, lab.controls(),
                              lab.game().scene(settings.model))};
}

std::optional<Hit> aimed_surface(const Lab& lab) {
    const Camera camera = viewpoint_of(lab).camera;
    const Hit hit =
        lab.game()
            .scene(lab.tuning().settings.model)
            .sweep({camera.eye, camera.eye + farthest_aim * camera.forward, {}, Blockers::visible});
    return hit.fraction < 1.0F && hit.contents != Contents::sky ? std::optional{hit} : std::nullopt;
}

std::optional<glm::vec3> aimed_standing_place(const Lab& lab) {
    const std::optional<Hit> aimed = aimed_surface(lab);
    if (!aimed) {
        return std::nullopt;
    }
    const Settings& settings = lab.tuning().settings;
    const GameScene scene = lab.game().scene(settings.model);
    const Box box = player_box(settings, false);
    const float clearance = glm::dot(glm::abs(aimed->normal), box.max - centre(box)) + 1.0F;
    const glm::vec3 free =
        player_at(aimed->end + clearance * aimed->normal - centre(box), settings, scene).origin;
    const Hit below = scene.sweep({free, free - farthest_aim * upward, box});
    return below.fraction < 1.0F ? std::optional{below.end} : std::nullopt;
}

}  // namespace strafelab
