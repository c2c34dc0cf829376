#pragma once

#include <strafelab/view.hpp>

namespace strafelab::capi {

/// A player's `View`, and what a camera between two ticks needs of the earlier one.
class PlayerCamera {
public:
    /// Call it before each tick, and after a move that the camera must not interpolate across.
    void begin_tick(const Player& player) {
        last_origin_ = player.origin;
        last_velocity_ = player.velocity;
        last_view_ = view;
    }

    /// `blend` goes from 0, where the last tick began, to 1, where it ended. Throws `Error` for a
    /// number that is not finite.
    [[nodiscard]] Camera between_ticks(const Player& player, const Settings& settings, float pitch,
                                       float yaw, float blend) const;

    View view{};

private:
    glm::vec3 last_origin_{0.0F};
    glm::vec3 last_velocity_{0.0F};
    View last_view_{};
};

}  // namespace strafelab::capi
