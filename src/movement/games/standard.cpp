// Our own model: Quake's friction and acceleration, in QuakeWorld's order, without their faults.

#include "movement/rules/posture.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/walker.hpp"

namespace strafelab {
namespace standard {
namespace {

void apply_friction(Tick& tick) {
    glm::vec3& velocity = tick.player.velocity;
    const float speed = horizontal_length(velocity);
    if (speed > 0.0F) {
        const Hit below = probe_for_drop(tick, speed, Blockers::all);
        const bool near_drop = !below.starts_solid && below.fraction == 1.0F;
        velocity =
            slowed(velocity, speed, ground_loss(speed, tick.settings.ground, near_drop, tick.dt));
    }
}

void steer(Tick& tick) {
    const Settings& settings = tick.settings;
    Player& player = tick.player;
    const float cap = player.crouched ? settings.ground.crouch_speed : settings.ground.max_speed;
    const Wish wish = horizontal_wish(tick, cap);
    if (player.on_ground) {
        apply_friction(tick);
        player.velocity =
            accelerated(player.velocity, wish, wish.speed, settings.ground.accelerate, tick.dt);
    } else {
        const float target = std::min(wish.speed, settings.air.max_speed);
        player.velocity =
            accelerated(player.velocity, wish, target, settings.air.accelerate, tick.dt);
    }
}

}  // namespace
}  // namespace standard

void play_standard(Tick& tick) {
    set_posture(tick, tick.command.crouch);
    if (prepare_to_move(tick)) {
        standard::steer(tick);
    }
    travel_smoothly(tick);
}

}  // namespace strafelab
