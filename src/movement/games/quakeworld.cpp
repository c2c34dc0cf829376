// QuakeWorld: Quake's numbers in another order, which is what makes bunny hopping pay.

#include "movement/games/games.hpp"
#include "movement/rules/contact_slide.hpp"
#include "movement/rules/posture.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/strides.hpp"
#include "movement/rules/water.hpp"

namespace strafelab {
namespace quakeworld {
namespace {

using Memory = detail::QuakeWorldMemory;

/// Returns false if the player is in solid, which the same sweep tells for free.
bool test_ground(Tick& tick) {
    Player& player = tick.player;
    const Hit& below = tick.test_below(1.0F);
    player.on_ground = !tick.lifts_off(launch_speed) && is_floor(below.normal);
    if (player.on_ground) {
        player.origin = end_of(below, player.origin);
        tick.own<Memory>().water_jump = 0.0F;
        tick.stand_on(below);
    }
    return !below.starts_solid;
}

void jump(Tick& tick) {
    Player& player = tick.player;
    float& water_jump = tick.own<Memory>().water_jump;
    if (!tick.command.jump) {
        player.memory.jump_armed = true;
    } else if (water_jump > 0.0F) {
        water_jump = std::max(0.0F, water_jump - tick.dt);
    } else if (is_swimming(player)) {
        player.velocity.z = swim_stroke(player.memory.liquid);
        player.on_ground = false;
    } else if (player.memory.jump_armed && has_footing(tick)) {
        const bool ignores_fall = tick.settings.variants.jump_fix && player.velocity.z < 0.0F;
        take_off(tick, (ignores_fall ? 0.0F : player.velocity.z) + tick.settings.jump.speed);
    }
}

void apply_friction(Tick& tick) {
    glm::vec3& velocity = tick.player.velocity;
    if (glm::dot(velocity, velocity) < 1.0F) {
        velocity = {0.0F, 0.0F, velocity.z};
    } else if (tick.player.on_ground) {
        const float speed = glm::length(velocity);
        const bool near_drop = is_past_ledge(tick, feet_ahead(tick, speed));
        velocity = slowed(velocity, speed, ground_loss(tick, speed, near_drop));
    }
}

void steer(Tick& tick, const Wish& wish, Rounding rounding) {
    const Settings& settings = tick.settings;
    Player& player = tick.player;
    const float target =
        player.on_ground ? wish.speed : std::min(wish.speed, settings.air.max_speed);
    const float rate = tick.forces.accelerate;
    const float max_gain = rounding == Rounding::own || player.on_ground
                               ? rate * tick.dt * wish.speed
                               : rate * wish.speed * tick.dt;
    player.velocity = accelerated_toward(player.velocity, wish.direction, target, max_gain);
}

Move slid(const Tick& tick, glm::vec3 from) {
    static constexpr ContactRules rules{.source = ContactRules::Source::slide_start,
                                        .crease_from_last_clip = true,
                                        .start_solid_traps = true};
    Move move{from, tick.player.velocity, tick.dt};
    slide_on_contacts(tick, move, rules);
    if (move.trapped) {
        move.velocity = zero_vector;
    } else if (tick.own<Memory>().water_jump > 0.0F) {
        move.velocity = tick.player.velocity;
    }
    return move;
}

void walk(Tick& tick) {
    slide_or_step(tick, tick.settings.ground.step_height,
                  [&](glm::vec3 from) { return slid(tick, from); });
}

void play_part(Tick& tick) {
    Player& player = tick.player;
    const Rounding rounding = tick.tracer.has_hulls() ? Rounding::quakeworld : Rounding::own;
    const Wish wish = horizontal_wish(tick, key_speeds(tick.command, tick.settings.keys),
                                      tick.settings.ground.max_speed, rounding);
    const float water_jump = tick.own<Memory>().water_jump;
    if (!test_ground(tick)) {
        tick.own<Memory>().water_jump = water_jump;
        if (!nudge_free(tick, NudgeOrder::y_fastest)) {
            escape_solid(tick);
        }
        test_ground(tick);
    }
    measure_water(tick, Waist::middle_of_box);
    update_water_jump(tick, tick.own<Memory>().water_jump, rounding);
    jump(tick);  // Before friction, so a well-timed hop loses no speed.

    const bool in_control = tick.own<Memory>().water_jump == 0.0F;
    if (is_swimming(player)) {
        if (in_control) {
            swim(tick, rounding);
        }
        swim_onward(tick, [&](glm::vec3 from) { return slid(tick, from); });
    } else {
        if (tick.on_slick_floor()) {
            accelerate_on_ice(tick, wish);
            player.velocity += slope_pull(tick);
        } else if (in_control) {
            apply_friction(tick);
            steer(tick, wish, rounding);
        }
        if (tick.on_slick_floor()) {
            walk_on_ice(tick, [&] { walk(tick); });
        } else if (player.on_ground) {
            player.velocity.z = 0.0F;
            walk(tick);
        } else {
            player.velocity.z -= tick.forces.gravity * tick.dt;
            keep_move(tick, slid(tick, player.origin), player.velocity);
        }
    }
    if (tick.lifts_off(launch_speed)) {
        player.on_ground = false;
    } else {
        test_ground(tick);
        if (tick.settings.variants.landing_fix && player.on_ground) {
            player.velocity.z = std::max(player.velocity.z, 0.0F);
        }
    }
}

// As one function it is a twentieth quicker. The other models gain less, and take long to compile.
[[gnu::flatten]] void play(Tick& tick) {
    play_in_parts(tick, [&] { play_part(tick); });
}

}  // namespace
}  // namespace quakeworld

constinit const GameRow quakeworld_row{
    .name = "quakeworld",
    .play = quakeworld::play,
    .fresh_memory = empty_memory<quakeworld::Memory>,
    .margin = Margin::quake,
    .rules = rule::friction | rule::edge_friction | rule::air_cap | rule::water_rates |
             rule::server_fixes,
    .whole_milliseconds = true,
};

}  // namespace strafelab
