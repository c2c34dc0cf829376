// Quake III Arena: slopes cost no speed, and the velocity is rounded to whole numbers.

#include "movement/games/games.hpp"
#include "movement/rules/limit_slide.hpp"
#include "movement/rules/posture.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/timers.hpp"
#include "movement/rules/walls.hpp"
#include "movement/rules/water.hpp"

namespace strafelab {
namespace quake3 {
namespace {

using Memory = detail::Quake3Memory;

constexpr float pitch_limit = 87.890625F;
constexpr float ground_depth = 0.25F;

float max_speed(const Tick& tick) {
    return std::trunc(tick.settings.ground.max_speed);
}

/// Turns keys into speeds so that a diagonal is no faster. Jump and crouch count as a third
/// direction even where they steer nothing, so holding jump weakens air control.
float command_scale(const Tick& tick, const KeySpeeds& keys) {
    const glm::vec3 sizes = glm::abs(glm::vec3{keys.forward, keys.side, keys.up});
    const float largest = std::max({sizes.x, sizes.y, sizes.z});
    return largest > 0.0F ? max_speed(tick) * largest / (127.0F * glm::length(sizes)) : 0.0F;
}

/// Turns along a surface at full speed. A fall that ends just above the floor is turned too,
/// which is the overbounce.
glm::vec3 redirected(glm::vec3 velocity, glm::vec3 normal) {
    return unit(clipped_away(velocity, normal)) * glm::length(velocity);
}

/// Returns the normal of what the next move leans on, which may be a steep slope, or zero.
glm::vec3 test_ground(Tick& tick) {
    Player& player = tick.player;
    const bool was_on_ground = player.on_ground;
    const Hit& below = tick.test_below(ground_depth);
    const bool leaving =
        player.velocity.z > 0.0F && glm::dot(player.velocity, below.normal) > 10.0F;
    const glm::vec3 support = leaving ? zero_vector : below.normal;
    player.on_ground = is_floor(support);
    if (player.on_ground) {
        tick.stand_on(below);
        tick.own<Memory>().water_jump = 0;
        if (!was_on_ground && tick.carried.z < -200.0F) {
            tick.own<Memory>().landing = 250;
        }
    }
    return support;
}

void apply_friction(Tick& tick) {
    const Player& player = tick.player;
    const float speed =
        player.on_ground ? horizontal_length(player.velocity) : glm::length(player.velocity);
    apply_summed_friction(
        tick, speed,
        {.ground = player.on_ground && !is_swimming(player) && !tick.on_slick_floor()});
}

Move slid(const Tick& tick, glm::vec3 from, const LimitSlide& rules) {
    Move move{from, tick.player.velocity, tick.dt};
    slide_within_limits(tick, move, rules);
    return move;
}

/// The step replaces the plain move without being compared with it.
Move stepping_move(const Tick& tick, const LimitSlide& rules) {
    const glm::vec3 origin = tick.player.origin;
    const float height = tick.settings.ground.step_height;
    const Move plain = slid(tick, origin, rules);
    const bool clean = plain.touched.size() == 0 && !plain.trapped;
    if (clean || (plain.velocity.z > 0.0F && !is_floor(tick.sweep_up(origin, -height).normal))) {
        return plain;
    }
    const Hit rise = tick.sweep_up(origin, height);
    if (rise.all_solid) {
        return plain;
    }
    Move step = slid(tick, rise.end, rules);
    const Hit drop = tick.sweep_up(step.origin, origin.z - rise.end.z);
    step.origin = drop.end;
    if (drop.normal != zero_vector) {
        step.velocity = clipped_away(step.velocity, drop.normal);
        step.touched.add(drop.normal);
    }
    note_step(step, plain);
    return step;
}

void fall(Tick& tick, glm::vec3 support) {
    const LimitSlide rules{support, fall_per_tick(tick), true, timer_runs(tick.own<Memory>())};
    keep_move(tick, stepping_move(tick, rules), tick.player.velocity - rules.fall * upward);
}

void fly(Tick& tick, const KeySpeeds& keys, glm::vec3 support) {
    glm::vec3& velocity = tick.player.velocity;
    apply_friction(tick);
    const glm::vec3 way = keys.along(yaw_axes(tick.command.yaw));
    const Wish wish{unit(way), command_scale(tick, keys) * glm::length(way)};
    velocity = accelerated(velocity, wish, wish.speed, tick.forces.air_accelerate, tick.dt);
    velocity = clipped_away(velocity, support);
    fall(tick, support);
}

void walk(Tick& tick, const KeySpeeds& keys, glm::vec3 support) {
    Player& player = tick.player;
    apply_friction(tick);
    const Axes flat = yaw_axes(tick.command.yaw);
    const glm::vec3 way = keys.along(
        {unit(clipped_away(flat.forward, support)), unit(clipped_away(flat.right, support))});
    Wish wish{unit(way), command_scale(tick, keys) * glm::length(way)};
    if (tick.surroundings.current != zero_vector) {
        wish =
            wish_for(horizontal(with_current(tick, wish.direction * wish.speed)), max_speed(tick));
    }
    if (player.crouched) {
        wish.speed = std::min(wish.speed, max_speed(tick) / 4.0F);
    }
    if (player.water_level > 0) {
        wish.speed = std::min(wish.speed, max_speed(tick) * (5.0F / 6.0F));
    }
    const float rate = tick.on_slick_floor() ? tick.forces.air_accelerate : tick.forces.accelerate;
    player.velocity = accelerated(player.velocity, wish, wish.speed, rate, tick.dt);
    player.velocity.z -= tick.on_slick_floor() ? fall_per_tick(tick) : 0.0F;
    player.velocity = redirected(player.velocity, support);
    if (horizontal(player.velocity) != zero_vector) {
        const LimitSlide rules{.support = support, .keep_velocity = timer_runs(tick.own<Memory>())};
        keep_move(tick, stepping_move(tick, rules), player.velocity);
    }
}

Axes view(const Tick& tick) {
    return view_axes(std::clamp(tick.command.pitch, -pitch_limit, pitch_limit), tick.command.yaw);
}

void look_for_bank(Tick& tick) {
    Player& player = tick.player;
    if (player.water_level == swimming_level && !timer_runs(tick.own<Memory>()) &&
        faces_bank(tick, yaw_axes(tick.command.yaw).forward,
                   {.reach = 30.0F, .solid_at = 4.0F, .empty_at = 20.0F})) {
        player.velocity = 200.0F * horizontal(view(tick).forward) + 350.0F * upward;
        tick.own<Memory>().water_jump = 2000;
    }
}

void water_jump(Tick& tick, glm::vec3 support) {
    Player& player = tick.player;
    fall(tick, support);
    player.velocity.z -= fall_per_tick(tick);  // A second time.
    if (player.velocity.z < 0.0F) {
        tick.own<Memory>().water_jump = 0;
    }
}

void swim_onward(Tick& tick, const KeySpeeds& keys, glm::vec3 support) {
    Player& player = tick.player;
    apply_friction(tick);
    const float scale = command_scale(tick, keys);
    const KeySpeeds speeds{keys.forward * scale, keys.side * scale, keys.up * scale};
    const Wish wish =
        wish_for(with_current(tick, speeds.swimming(view(tick))), max_speed(tick) / 2.0F);
    player.velocity =
        accelerated(player.velocity, wish, wish.speed, tick.settings.water.accelerate, tick.dt);
    if (glm::dot(player.velocity, support) < 0.0F) {
        player.velocity = redirected(player.velocity, support);
    }
    const LimitSlide rules{.support = support, .keep_velocity = timer_runs(tick.own<Memory>())};
    keep_move(tick, slid(tick, player.origin, rules), player.velocity);
}

void play(Tick& tick) {
    Player& player = tick.player;
    KeySpeeds keys = whole_key_speeds(tick.command, tick.settings.keys);
    const bool jump_held = keys.up >= jump_key_speed;
    player.memory.jump_armed = player.memory.jump_armed || !jump_held;
    measure_water(tick, Waist::half_eye_height);
    set_posture(tick, keys.up < 0.0F);
    if (tick.test_below(ground_depth).all_solid) {
        get_free(tick);
    }
    const glm::vec3 support = test_ground(tick);
    count_down(tick.own<Memory>(), tick_milliseconds(tick.settings));
    look_for_bank(tick);

    if (tick.own<Memory>().water_jump > 0) {
        water_jump(tick, support);
    } else if (is_swimming(player)) {
        swim_onward(tick, keys, support);
    } else if (jump_held && player.memory.jump_armed && has_footing(tick)) {
        take_off(tick, tick.settings.jump.speed);
        fly(tick, keys, zero_vector);
    } else if (player.on_ground) {
        keys.up = jump_held ? 0.0F : keys.up;
        walk(tick, keys, support);
    } else {
        fly(tick, keys, support);
    }
    test_ground(tick);

    // At 125 ticks/s this gives back 0.4 of gravity's 6.4 on every tick, so jumps go higher.
    player.velocity = {std::nearbyint(player.velocity.x), std::nearbyint(player.velocity.y),
                       std::nearbyint(player.velocity.z)};
}

}  // namespace
}  // namespace quake3

constinit const GameRow quake3_row{
    .name = "quake3",
    .play = quake3::play,
    .fresh_memory = empty_memory<quake3::Memory>,
    .margin = Margin::quake3,
    .rules = rule::friction | rule::crouching | rule::air_rate | rule::water_rates | rule::up_speed,
    .running = {.top_speed = "sv_maxspeed"},
    .whole_milliseconds = true,
    // Starts are often lifted a unit off the floor, and that fall would overbounce for seconds.
    .starts_on_floor = true,
};

}  // namespace strafelab
