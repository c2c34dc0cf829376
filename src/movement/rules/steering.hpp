#pragma once

// Friction and acceleration: how keys become velocity.

#include "movement/rules/rounding.hpp"
#include "movement/rules/tick.hpp"

#include <algorithm>

namespace strafelab {

/// Where the player wants to go, and how fast.
struct Wish {
    glm::vec3 direction{0.0F};
    float speed = 0.0F;
};

[[nodiscard]] inline Wish wish_for(glm::vec3 velocity, float max_speed) {
    const float length = glm::length(velocity);
    return length > 0.0F ? Wish{velocity * (1.0F / length), std::min(length, max_speed)} : Wish{};
}

/// The keys as speeds along the view's axes.
struct KeySpeeds {
    float forward = 0.0F;
    float side = 0.0F;
    float up = 0.0F;

    [[nodiscard]] glm::vec3 along(const Axes& axes) const {
        return forward * axes.forward + side * axes.right;
    }

    /// A swimmer who holds no key sinks.
    [[nodiscard]] glm::vec3 swimming(const Axes& axes) const {
        constexpr float sink_speed = 60.0F;
        const bool idle = forward == 0.0F && side == 0.0F && up == 0.0F;
        return idle ? -sink_speed * upward : along(axes) + up * upward;
    }
};

[[nodiscard]] inline KeySpeeds key_speeds(const Command& command, const Settings::Keys& keys) {
    return {command.forward * keys.forward_speed, command.side * keys.side_speed,
            command.up * keys.up_speed};
}

/// What the keys ask for, with the pull of any current.
[[nodiscard]] inline glm::vec3 with_current(const Tick& tick, glm::vec3 wished) {
    return is_zero(tick.environment.current) ? wished : wished + tick.environment.current;
}

/// The wish from the keys and the yaw alone.
[[nodiscard]] inline Wish horizontal_wish(const Tick& tick, const KeySpeeds& keys, float max_speed,
                                          Rounding rounding = Rounding::own) {
    return keys.forward == 0.0F && keys.side == 0.0F && is_zero(tick.environment.current)
               ? Wish{}
               : wish_for(
                     horizontal(with_current(tick, keys.along(horizontal_axes(tick, rounding)))),
                     max_speed);
}

[[nodiscard]] inline Wish horizontal_wish(const Tick& tick, float max_speed) {
    return horizontal_wish(tick, key_speeds(tick.command, tick.settings.keys), max_speed);
}

/// Quake II and III send whole numbers, with jump and crouch as a third speed.
[[nodiscard]] inline KeySpeeds whole_key_speeds(const Command& command,
                                                const Settings::Keys& keys) {
    const KeySpeeds exact = key_speeds(command, keys);
    const float keyed =
        (command.jump ? keys.up_speed : 0.0F) - (command.crouch ? keys.up_speed : 0.0F);
    const float up = exact.up != 0.0F ? exact.up : keyed;
    return {std::round(exact.forward), std::round(exact.side), std::round(up)};
}

/// Quake II and III truncate gravity to a whole number too.
[[nodiscard]] inline float fall_per_tick(const Tick& tick) {
    return std::trunc(tick.forces.gravity) * tick.dt;
}

/// In those games jump counts as held from this upward key speed.
constexpr float jump_key_speed = 10.0F;

[[nodiscard]] inline glm::vec3 accelerated_toward(glm::vec3 velocity, glm::vec3 direction,
                                                  float target, float max_gain) {
    const float room = target - glm::dot(velocity, direction);
    return room > 0.0F ? velocity + direction * std::min(room, max_gain) : velocity;
}

/// Speeds up along the wish direction until the speed *in that direction* is `target`. Speed
/// across it is not limited, which is why turning while strafing gains speed.
[[nodiscard]] inline glm::vec3 accelerated(glm::vec3 velocity, const Wish& wish, float target,
                                           float rate, float dt) {
    return accelerated_toward(velocity, wish.direction, target, rate * dt * wish.speed);
}

/// The speed that ground friction takes in a tick. Slower than `stop_speed`, it brakes as hard as
/// at `stop_speed`, which turns an endless glide into a firm stop.
[[nodiscard]] inline float ground_loss(const Tick& tick, float speed, bool near_drop) {
    const Settings::Ground& ground = tick.settings.ground;
    const float friction =
        near_drop ? tick.forces.friction * ground.edge_friction : tick.forces.friction;
    return std::max(speed, ground.stop_speed) * friction * tick.dt *
           tick.player.memory.underfoot.friction;
}

/// The keys' share of their strength on a slick floor.
constexpr float slick_strength = 0.1F;

/// The horizontal speed that a slick slope adds in a tick.
[[nodiscard]] inline glm::vec3 slope_pull(const Tick& tick) {
    const glm::vec3 floor = tick.player.memory.floor;
    return horizontal(floor) * (floor.z * tick.forces.gravity * tick.dt);
}

/// Takes the place of friction and acceleration on a slick floor, in the games that had none.
inline void accelerate_on_ice(Tick& tick, const Wish& wish) {
    tick.player.velocity = accelerated(tick.player.velocity, wish, wish.speed,
                                       slick_strength * tick.forces.accelerate, tick.dt);
}

[[nodiscard]] inline float water_loss(const Tick& tick, float speed) {
    return speed * tick.settings.water.friction * static_cast<float>(tick.player.water_level) *
           tick.dt;
}

/// Takes `loss` from a `speed` above zero, and scales the whole velocity to match.
[[nodiscard]] inline glm::vec3 slowed(glm::vec3 velocity, float speed, float loss) {
    return velocity * (std::max(0.0F, speed - loss) / speed);
}

/// What brakes a player.
struct Brakes {
    bool ground = false;
    bool water = true;
    float drag = 0.0F;  ///< 1/s, besides those.
};

/// The friction of Quake II and III: ground and water add up, and a crawl stops outright.
inline void apply_summed_friction(Tick& tick, float speed, Brakes brakes) {
    glm::vec3& velocity = tick.player.velocity;
    if (speed < 1.0F) {
        velocity = {0.0F, 0.0F, velocity.z};
        return;
    }
    const float ground = brakes.ground ? ground_loss(tick, speed, false) : 0.0F;
    const float water = brakes.water ? water_loss(tick, speed) : 0.0F;
    velocity = slowed(velocity, speed, ground + water + speed * brakes.drag * tick.dt);
}

/// Edge friction looks this far down, from the feet and half a box ahead.
constexpr float drop_depth = 34.0F;

[[nodiscard]] inline glm::vec3 feet_ahead(const Tick& tick, float speed) {
    const glm::vec3 ahead =
        tick.player.origin + horizontal(tick.player.velocity) / speed * tick.half_width();
    return {ahead.x, ahead.y, ahead.z - origin_height};
}

/// Sweeps a point that far down. The floor is nearly always right there, which is quicker to find.
/// A probe that starts in a wall finds a drop only if `through_walls`.
[[nodiscard]] inline bool is_near_drop(const Tick& tick, float speed, Blockers blockers,
                                       bool through_walls) {
    const glm::vec3 from = feet_ahead(tick, speed);
    const Hit just_below = tick.sweep_point(from, from - upward, blockers);
    return just_below.fraction == 1.0F && (through_walls || !just_below.starts_solid) &&
           tick.sweep_point(from, from - drop_depth * upward, blockers).fraction == 1.0F;
}

/// The whole box probes, from a spot `sunk` into the floor, so it finds a drop only when clear of
/// the ledge.
[[nodiscard]] inline bool is_past_ledge(const Tick& tick, glm::vec3 sunk) {
    return tick.is_free(sunk) && tick.sweep_up(sunk, -drop_depth).fraction == 1.0F;
}

[[nodiscard]] inline glm::vec3 clamped(glm::vec3 velocity, float max_velocity) {
    return glm::clamp(velocity, -max_velocity, max_velocity);
}

/// Degrees of lean for a velocity, given the direction to the right.
[[nodiscard]] inline float lean(glm::vec3 velocity, glm::vec3 right, const Settings::Sway& sway) {
    const float sideways = glm::dot(velocity, right);
    return sway.roll_angle * (std::abs(sideways) < sway.roll_speed ? sideways / sway.roll_speed
                                                                   : glm::sign(sideways));
}

// The water-jump and landing timers of Quake II and III.

template <int Unit>
[[nodiscard]] bool timer_runs(const detail::TimerMemory<Unit>& timers) {
    return timers.water_jump > 0 || timers.landing > 0;
}

/// Subtracts the tick's length in whole timer units, and at least one.
template <int Unit>
void count_down(detail::TimerMemory<Unit>& timers, int milliseconds) {
    const int counts = std::max(1, milliseconds / Unit);
    timers.water_jump = std::max(0, timers.water_jump - counts);
    timers.landing = std::max(0, timers.landing - counts);
}

}  // namespace strafelab
