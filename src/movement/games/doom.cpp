// Doom-style running on our own slide and step: thrust, move, then friction, and no speed cap.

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

Pace pace_of(const Tick& tick) {
    const double glide = tick.settings.thrust.glide;
    const double kept = power(glide, native_rate / double{tick.settings.tick_rate});
    const double thrust_time =
        glide < 1.0 ? (1.0 - kept) / (1.0 - glide) / native_rate : double{tick.dt};
    return {static_cast<float>(kept), static_cast<float>(thrust_time)};
}

/// Forward and side thrust add up as they are, so a diagonal is faster.
void thrust(Tick& tick, const Pace& pace) {
    const Settings::Thrust& thrust = tick.settings.thrust;
    const Command& command = tick.command;
    const Axes axes = yaw_axes(command.yaw);
    const glm::vec3 push =
        command.forward * thrust.forward * axes.forward + command.side * thrust.side * axes.right;
    tick.player.velocity +=
        push * (tick.player.on_ground ? pace.thrust_time : thrust.air * tick.dt);
}

void apply_friction(Tick& tick, const Pace& pace) {
    constexpr float stop_speed = 0.0625F * 35.0F;
    glm::vec3& velocity = tick.player.velocity;
    const bool idle = tick.command.forward == 0.0F && tick.command.side == 0.0F;
    const bool stops =
        idle && std::abs(velocity.x) < stop_speed && std::abs(velocity.y) < stop_speed;
    velocity *= stops ? 0.0F : pace.kept;
}

}  // namespace
}  // namespace doom

void play_doom(Tick& tick) {
    const doom::Pace pace = doom::pace_of(tick);
    const bool on_land = prepare_to_move(tick);
    if (on_land) {
        doom::thrust(tick, pace);
    }
    travel_smoothly(tick);
    if (on_land && tick.player.on_ground) {
        doom::apply_friction(tick, pace);
    }
}

}  // namespace strafelab
