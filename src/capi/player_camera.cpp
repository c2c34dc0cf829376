#include "capi/player_camera.hpp"

#include "capi/boundary.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace strafelab::capi {

Camera PlayerCamera::between_ticks(const Player& player, const Settings& settings, float pitch,
                                   float yaw, float blend) const {
    finite(pitch, "the pitch");
    finite(yaw, "the yaw");
    const float share = std::clamp(finite(blend, "the blend"), 0.0F, 1.0F);
    Player earlier = player;
    earlier.origin = last_origin_;
    earlier.velocity = last_velocity_;
    const Camera last = camera_of(last_view_, earlier, pitch, yaw, settings);
    Camera camera = camera_of(view, player, pitch, yaw, settings);
    camera.eye = glm::mix(last.eye, camera.eye, share);
    camera.bob = glm::mix(last.bob, camera.bob, share);
    camera.gun_shift = glm::mix(last.gun_shift, camera.gun_shift, share);
    return camera;
}

}  // namespace strafelab::capi
