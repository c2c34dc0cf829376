// Doom-style running on our own slide and step: thrust, move, then friction, and no speed cap.

#include "movement/games/games.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/walker.hpp"

namespace strafelab {
namespace doom {
namespace {

/// The rate at which Doom's numbers are given.
constexpr double native_rate = 35.0;

/// One tick's friction and thrust, scaled so that top speed is the same at every tick rate.
struct Pace {
    float kept = 1.0F;
    float thrust_time = 0.0F;  ///< Seconds of thrust that a tick on the ground adds.
};

Pace pace_of(const Tick& tick, float friction) {
    const double grip = tick.environment.knocked_back ? 0.0F : tick.environment.grip * friction;
    const double glide = std::max(0.0, 1.0 - (1.0 - double{tick.settings.thrust.glide}) * grip);
    const double kept = power(glide, native_rate / double{tick.settings.tick_rate});
    const double thrust_time =
        glide < 1.0 ? (1.0 - kept) / (1.0 - glide) / native_rate : double{tick.dt};
    return {static_cast<float>(kept), static_cast<float>(thrust_time)};
}

/// Forward and side thrust add up as they are, so a diagonal is faster.
void thrust(Tick& tick, const Pace& pace) {
    const Settings::Thrust& thrust = tick.settings.thrust;
    const Command& command = tick.command;
    const Axes axes = yaw_axes(tick.yaw);
    glm::vec3 push =
        command.forward * thrust.forward * axes.forward + command.side * thrust.side * axes.right;
    if (tick.environment.current != zero_vector) {
        push += horizontal(tick.environment.current) * ((1.0F - thrust.glide) * float{native_rate});
    }
    glm::vec3& velocity = tick.player.velocity;
    const glm::vec3 gain = push * (tick.player.on_ground ? pace.thrust_time * tick.environment.grip
                                                         : thrust.air * tick.dt);
    const bool is_slick = tick.on_slick_floor();
    if (!is_slick && (!tick.player.on_ground || tick.player.memory.underfoot.friction >= 1.0F)) {
        velocity += gain;
        return;
    }
    // With too little friction to balance the thrust, the usual top speed is a cap.
    const Pace usual = pace_of(tick, 1.0F);
    const float top_speed = glm::length(push * (usual.thrust_time * tick.environment.grip)) /
                            std::max(1.0F - usual.kept, 1e-6F);
    const float cap = std::max(glm::length(velocity), top_speed);
    velocity += (is_slick ? slick_strength : 1.0F) * gain;
    const float speed = glm::length(velocity);
    velocity =
        velocity * (speed > cap ? cap / speed : 1.0F) + (is_slick ? slope_pull(tick) : zero_vector);
}

void apply_friction(Tick& tick, const Pace& pace) {
    constexpr float stop_speed = 0.0625F * 35.0F;
    glm::vec3& velocity = tick.player.velocity;
    const bool idle = tick.command.forward == 0.0F && tick.command.side == 0.0F;
    const bool stops =
        idle && std::abs(velocity.x) < stop_speed && std::abs(velocity.y) < stop_speed;
    velocity *= stops ? 0.0F : pace.kept;
}

void play(Tick& tick) {
    const bool on_land = prepare_to_move(tick);
    const Pace pace = pace_of(tick, tick.player.memory.underfoot.friction);
    if (on_land) {
        thrust(tick, pace);
    }
    travel_smoothly(tick);
    if (on_land && tick.player.on_ground && !tick.on_slick_floor()) {
        apply_friction(tick, pace);
    }
}

}  // namespace
}  // namespace doom

constinit const GameRow doom_row{
    .name = "doom",
    .play = doom::play,
    .fresh_memory = empty_memory<detail::WalkerMemory>,
    .rules = rule::jump_buffer | rule::water_rates | rule::thrust,
    .running = {"sv_thrust", "sv_glide", "sv_glide"},
    .brakes_after_moving = true,
};

}  // namespace strafelab
