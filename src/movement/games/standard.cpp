// Our own model: Quake's friction and acceleration, in QuakeWorld's order, without their faults.

#include "movement/games/games.hpp"
#include "movement/rules/posture.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/walker.hpp"
#include "movement/rules/water.hpp"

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

/// What the keys ask for, and the share of its speed that a stick asks for.
struct Steering {
    Wish wish;
    float share = 1.0F;
};

/// A proportional stick pushes as hard as a key, or friction would win, but stops at a lower speed.
Steering steering_of(const Tick& tick) {
    const Settings& settings = tick.settings;
    const Command& command = tick.command;
    KeySpeeds keys = key_speeds(command, settings.keys);
    float share = 1.0F;
    if (settings.assists.analog) {
        constexpr float min_tilt = 1e-4F;
        const float tilt = horizontal_length({command.forward, command.side, 0.0F});
        share = tilt > min_tilt ? std::min(tilt, 1.0F) : 1.0F;
        keys = {keys.forward / share, keys.side / share};
    }
    const bool crouched = tick.player.crouched;
    Wish wish = horizontal_wish(
        tick, keys, crouched ? settings.ground.crouch_speed : settings.ground.max_speed);
    wish.speed *= command.sprint && !crouched ? settings.assists.sprint : 1.0F;
    return {wish, share};
}

void steer_in_air(Tick& tick, Wish wish, float speed) {
    if (tick.assists.max_slope != 0.0F) {
        // Otherwise the keys would take the player up slopes that are too steep to walk on.
        const glm::vec3 downhill = unit(horizontal(steep_slope_below(tick)));
        wish.direction -= downhill * std::min(0.0F, glm::dot(wish.direction, downhill));
        speed *= glm::dot(wish.direction, wish.direction);
    }
    tick.player.velocity =
        accelerated(tick.player.velocity, wish, std::min(speed, tick.settings.air.max_speed),
                    tick.forces.air_accelerate, tick.dt);
}

void steer(Tick& tick) {
    Player& player = tick.player;
    const auto [wish, share] = steering_of(tick);
    const float speed = wish.speed * share;
    if (tick.on_slick_floor()) {
        accelerate_on_ice(tick, {wish.direction, speed});
        player.velocity += slope_pull(tick);
    } else if (player.on_ground) {
        apply_friction(tick);
        player.velocity =
            accelerated(player.velocity, wish, speed, tick.forces.accelerate, tick.dt);
    } else {
        steer_in_air(tick, wish, speed);
    }
}

[[gnu::flatten]] void play(Tick& tick) {
    if (tick.assists.crouch_jump && !tick.player.on_ground && !tick.first &&
        !is_swimming(tick.player)) {
        set_posture_in_air(tick, tick.command.crouch);
    } else {
        set_posture(tick, tick.command.crouch);
    }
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
             rule::air_rate | rule::air_cap | rule::jump_buffer | rule::water_rates | rule::assists,
    .keeps_mover_speed = true,
};

}  // namespace strafelab
