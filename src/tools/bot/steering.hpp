#pragma once

// How a bot turns the view and strafes. The solver, the school and the coach all steer with this.

#include "base/maths.hpp"
#include "tools/bot/technique.hpp"

#include <strafelab/movement.hpp>

#include <algorithm>
#include <cassert>

namespace strafelab {

/// `angle`, turned toward `wanted` the short way round, by at most `most` degrees.
[[nodiscard]] inline float turned_toward(float angle, float wanted, float most) {
    assert(most >= 0.0F);
    return angle + std::clamp(shortest_turn(angle, wanted), -most, most);
}

/// The keys of a strafe. Here and below, `way` is 1 for the left and -1 for the right.
[[nodiscard]] inline KeyPair strafe_keys(const Strafe& strafe, int way) {
    assert(way == 1 || way == -1);
    return {strafe.keys.forward, strafe.keys.side * way};
}

/// The wish direction that gains the most speed, as a yaw.
[[nodiscard]] inline float best_wish_yaw(const Strafe& strafe, int way, glm::vec3 velocity) {
    return yaw_of(velocity) +
           static_cast<float>(way) * strafe.angle_at(horizontal_length(velocity));
}

/// The keys and the view that gain the most speed.
[[nodiscard]] inline Command ideal_strafe(const Strafe& strafe, int way, glm::vec3 velocity,
                                          const Settings& settings) {
    const KeyPair keys = strafe_keys(strafe, way);
    return {.forward = static_cast<float>(keys.forward),
            .side = static_cast<float>(keys.side),
            .yaw = best_wish_yaw(strafe, way, velocity) - angle_of(keys, settings)};
}

}  // namespace strafelab
