#pragma once

// Steering that depends on which keys are held.

#include "movement/rules/steering.hpp"

namespace strafelab {

[[nodiscard]] inline bool is_straight(const KeySpeeds& keys) {
    return keys.forward != 0.0F && keys.side == 0.0F;
}

[[nodiscard]] inline bool is_sideways(const KeySpeeds& keys) {
    return keys.forward == 0.0F && keys.side != 0.0F;
}

struct AirControl {
    float side_speed = 0.0F;  ///< The cap on the wish, with a side key alone,
    float side_rate = 0.0F;   ///< and the rate then.
    float stop_rate = 0.0F;   ///< With keys that point against the velocity.
    float bend = 0.0F;        ///< How hard forward or back alone turns the path.
};

/// Turns the horizontal velocity toward `way` at no cost: hardest when it points nearly there
/// already.
[[nodiscard]] inline glm::vec3 bent(glm::vec3 velocity, glm::vec3 way, float strength, float dt) {
    const glm::vec3 flat = horizontal(velocity);
    const float agreement = glm::dot(unit(flat), way);
    if (agreement <= 0.0F || strength == 0.0F) {
        return velocity;
    }
    const float pull = 32.0F * strength * agreement * agreement * dt;
    return unit(flat + pull * way) * glm::length(flat) + velocity.z * upward;
}

/// Takes the place of plain acceleration in the air.
inline void control_in_air(Tick& tick, const KeySpeeds& keys, Wish wish,
                           const AirControl& control) {
    glm::vec3& velocity = tick.player.velocity;
    float rate = tick.forces.air_accelerate;
    if (is_sideways(keys)) {
        wish.speed = std::min(wish.speed, control.side_speed);
        rate = control.side_rate * tick.environment.grip;
    } else if (glm::dot(velocity, wish.direction) < 0.0F) {
        rate = control.stop_rate * tick.environment.grip;
    }
    velocity = accelerated(velocity, wish, wish.speed, rate, tick.dt);
    if (is_straight(keys)) {
        velocity = bent(velocity, wish.direction, control.bend, tick.dt);
    }
}

/// Accelerates along `way` toward twice `max_speed`, by `rate` times the shortfall each second.
[[nodiscard]] inline glm::vec3 with_forward_gain(glm::vec3 velocity, glm::vec3 way, float max_speed,
                                                 float rate, float dt) {
    const float gap = 2.0F * max_speed - std::max(max_speed, horizontal_length(velocity));
    return velocity + way * (rate * dt * std::max(0.0F, gap));
}

}  // namespace strafelab
