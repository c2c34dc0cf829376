// Our own model: Quake's friction and acceleration, in QuakeWorld's order, without their faults.

#include "movement/games/games.hpp"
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
        const bool near_drop = is_near_drop(tick, speed, Blockers::all, false);
        velocity = slowed(velocity, speed, ground_loss(tick, speed, near_drop));
    }
}

void steer(Tick& tick) {
    const Settings& settings = tick.settings;
    Player& player = tick.player;
    const float cap = player.crouched ? settings.ground.crouch_speed : settings.ground.max_speed;
    const Wish wish = horizontal_wish(tick, cap);
    if (tick.on_slick_floor()) {
        accelerate_on_ice(tick, wish);
        player.velocity += slope_pull(tick);
    } else if (player.on_ground) {
        apply_friction(tick);
        player.velocity =
            accelerated(player.velocity, wish, wish.speed, tick.forces.accelerate, tick.dt);
    } else {
        const float target = std::min(wish.speed, settings.air.max_speed);
        player.velocity =
            accelerated(player.velocity, wish, target, tick.forces.air_accelerate, tick.dt);
    }
}

[[gnu::flatten]] void play(Tick& tick) {
    set_posture(tick, tick.command.crouch);
    if (prepare_to_move(tick)) {
        steer(tick);
    }
    travel_smoothly(tick);
}

}  // namespace
}  // namespace standard

constinit const GameRow standard_row{
    .name = "default",
    .play = standard::play,
    .fresh_memory = empty_memory<detail::WalkerMemory>,
    .rules = rule::friction | rule::edge_friction | rule::crouching | rule::crouch_speed |
             rule::air_rate | rule::air_cap | rule::jump_buffer | rule::water_rates,
    .keeps_mover_speed = true,
};

}  // namespace strafelab
