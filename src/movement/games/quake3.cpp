// Quake III Arena: slopes cost no speed, and the velocity is rounded to whole numbers.

#include "movement/games/quake3.hpp"

#include "movement/rules/limit_slide.hpp"
#include "movement/rules/posture.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/walls.hpp"
#include "movement/rules/water.hpp"

namespace strafelab {
namespace quake3 {
namespace {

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
glm::vec3 test_ground(Tick& tick, const Rules& rules) {
    Player& player = tick.player;
    const bool was_on_ground = player.on_ground;
    const Hit& below = tick.test_below(ground_depth);
    const bool leaving =
        player.velocity.z > 0.0F && glm::dot(player.velocity, below.normal) > 10.0F;
    const glm::vec3 support = leaving ? zero_vector : below.normal;
    player.on_ground = is_floor(support);
    if (player.on_ground) {
        tick.stand_on(below);
        rules.timers.water_jump = 0;
        if (!was_on_ground && tick.carried.z < -200.0F) {
            rules.timers.landing = 250;
        }
        if (!was_on_ground && !rules.overbounces) {
            player.velocity = clipped(player.velocity, support);
        }
    }
    return support;
}

/// After a blast, every floor is slick.
bool is_slipping(const Tick& tick) {
    return tick.on_slick_floor() || (tick.player.on_ground && tick.player.memory.knocked);
}

void apply_friction(Tick& tick) {
    const Player& player = tick.player;
    const float speed =
        player.on_ground ? horizontal_length(player.velocity) : glm::length(player.velocity);
    apply_summed_friction(
        tick, speed, {.ground = player.on_ground && !is_swimming(player) && !is_slipping(tick)});
}

/// Plain acceleration, or the forward key's slow gain where that would add nothing.
void accelerate(Tick& tick, const Rules& rules, const KeySpeeds& keys, const Wish& wish,
                float rate) {
    glm::vec3& velocity = tick.player.velocity;
    const bool creeps = rules.forward_gain > 0.0F && is_straight(keys) &&
                        glm::dot(velocity, wish.direction) >= wish.speed;
    velocity = creeps ? with_forward_gain(velocity, wish.direction, max_speed(tick),
                                          rules.forward_gain, tick.dt)
                      : accelerated(velocity, wish, wish.speed, rate, tick.dt);
}

bool wants_jump(const Tick& tick, const Rules& rules, const KeySpeeds& keys) {
    return keys.up >= jump_key_speed && tick.player.memory.jump_armed && rules.jump.allowed;
}

void jump(Tick& tick, const Rules& rules) {
    const float rise = rules.jump.adds_to_rise ? std::max(tick.player.velocity.z, 0.0F) : 0.0F;
    take_off(tick, rise + tick.settings.jump.speed + rules.jump.bonus);
}

Move slid(const Tick& tick, glm::vec3 from, const LimitSlide& slide) {
    Move move{from, tick.player.velocity, tick.dt};
    slide_within_limits(tick, move, slide);
    return move;
}

/// The step replaces the plain move without being compared with it. Returns whether it was an air
/// step: one with gravity, up onto a floor.
bool make_stepping_move(Tick& tick, const Rules& rules, const LimitSlide& slide) {
    const glm::vec3 origin = tick.player.origin;
    const glm::vec3 unhindered = tick.player.velocity - slide.fall * upward;
    const float height = tick.settings.ground.step_height;
    const float fastest =
        tick.events.jumped ? rules.step.fastest_take_off : rules.step.fastest_rise;
    const Move plain = slid(tick, origin, slide);
    const bool clean = plain.touched.size() == 0 && !plain.trapped;
    if (clean || (plain.velocity.z > fastest && !is_floor(tick.sweep_up(origin, -height).normal))) {
        keep_move(tick, plain, unhindered);
        return false;
    }
    const Hit rise = tick.sweep_up(origin, height);
    if (rise.all_solid) {
        keep_move(tick, plain, unhindered);
        return false;
    }
    Move step = slid(tick, rise.end, slide);
    const Hit drop = tick.sweep_up(step.origin, origin.z - rise.end.z);
    step.origin = drop.end;
    if (drop.normal != zero_vector) {
        const bool flies_on = rules.step.keeps_rise && slide.with_gravity &&
                              glm::dot(step.velocity, drop.normal) >= 0.0F;
        step.velocity = flies_on ? step.velocity : clipped_away(step.velocity, drop.normal);
        step.touched.add(drop.normal);
    }
    const bool is_air_step =
        slide.with_gravity && is_floor(drop.normal) && step.origin.z > origin.z;
    // Up a slope the plain move ends as high, so slopes are free.
    if (is_air_step && tick.player.velocity.z > 0.0F && step.origin.z > plain.origin.z + 1.0F) {
        const float kept = 1.0F - rules.step.air_friction;
        step.velocity *= glm::vec3{kept, kept, 1.0F};
    }
    report_step(step, plain);
    keep_move(tick, step, unhindered);
    return is_air_step;
}

/// Returns whether it took an air step.
bool fall(Tick& tick, const Rules& rules, glm::vec3 support) {
    return make_stepping_move(tick, rules,
                              {support, fall_per_tick(tick), true, timer_runs(rules.timers)});
}

void move_in_air(Tick& tick, const Rules& rules, const KeySpeeds& keys, glm::vec3 support) {
    apply_friction(tick);
    const glm::vec3 way = keys.along(yaw_axes(tick.yaw));
    const Wish wish{unit(way), command_scale(tick, keys) * glm::length(way)};
    if (rules.air_control) {
        control_in_air(tick, keys, wish, *rules.air_control);
    } else {
        accelerate(tick, rules, keys, wish, tick.forces.air_accelerate);
    }
    tick.player.velocity = clipped_away(tick.player.velocity, support);
    if (fall(tick, rules, support) && rules.jump.off_air_steps && wants_jump(tick, rules, keys)) {
        jump(tick, rules);
    }
}

void walk(Tick& tick, const Rules& rules, const KeySpeeds& keys, glm::vec3 support) {
    Player& player = tick.player;
    apply_friction(tick);
    const Axes flat = yaw_axes(tick.yaw);
    const glm::vec3 way = keys.along(
        {unit(clipped_away(flat.forward, support)), unit(clipped_away(flat.right, support))});
    Wish wish{unit(way), command_scale(tick, keys) * glm::length(way)};
    if (tick.environment.current != zero_vector) {
        wish =
            wish_for(horizontal(with_current(tick, wish.direction * wish.speed)), max_speed(tick));
    }
    if (player.crouched) {
        wish.speed = std::min(wish.speed, max_speed(tick) / 4.0F);
    }
    if (player.water_level > 0) {
        wish.speed = std::min(wish.speed, max_speed(tick) * rules.water.wading);
    }
    const bool slips = is_slipping(tick) && !rules.slick.keeps_ground_rate;
    accelerate(tick, rules, keys, wish,
               slips ? tick.forces.air_accelerate : tick.forces.accelerate);
    if (is_slipping(tick)) {
        const glm::vec3 lift = fall_per_tick(tick) * upward;
        player.velocity -= rules.slick.pulls_only_downhill ? clipped(lift, support) : lift;
    }
    player.velocity = redirected(player.velocity, support);
    if (horizontal(player.velocity) != zero_vector) {
        make_stepping_move(tick, rules,
                           {.support = support, .keep_velocity = timer_runs(rules.timers)});
    }
}

Axes view(const Tick& tick) {
    return view_axes(std::clamp(tick.command.pitch, -pitch_limit, pitch_limit), tick.yaw);
}

/// With the flight power-up.
void fly(Tick& tick, const Rules& rules, const KeySpeeds& keys, glm::vec3 support) {
    constexpr float drag = 3.0F;
    constexpr float rate = 8.0F;
    Player& player = tick.player;
    const float speed =
        player.on_ground ? horizontal_length(player.velocity) : glm::length(player.velocity);
    apply_summed_friction(
        tick, speed,
        {.ground = player.on_ground && !is_swimming(player) && !is_slipping(tick), .drag = drag});
    const glm::vec3 way = keys.along(view(tick)) + keys.up * upward;
    const Wish wish{unit(way), command_scale(tick, keys) * glm::length(way)};
    player.velocity = accelerated(player.velocity, wish, wish.speed, rate, tick.dt);
    make_stepping_move(tick, rules,
                       {.support = support, .keep_velocity = timer_runs(rules.timers)});
}

void look_for_bank(Tick& tick, const Rules& rules) {
    Player& player = tick.player;
    constexpr BankProbe probe{.reach = 30.0F, .solid_at = 4.0F, .empty_at = 20.0F};
    const glm::vec3 heading = yaw_axes(tick.yaw).forward;
    const auto is_under_clip = [&] {
        const glm::vec3 above =
            player.origin + bank_reach(tick, probe.reach) * heading + probe.empty_at * upward;
        return tick.sweep_point(above, above, Blockers::all).starts_solid;
    };
    if (player.water_level == swimming_level && !timer_runs(rules.timers) &&
        faces_bank(tick, heading, probe) && !is_under_clip()) {
        player.velocity = 200.0F * horizontal(view(tick).forward) + 350.0F * upward;
        rules.timers.water_jump = 2000;
    }
}

void water_jump(Tick& tick, const Rules& rules, glm::vec3 support) {
    Player& player = tick.player;
    fall(tick, rules, support);
    player.velocity.z -= fall_per_tick(tick);  // A second time.
    if (player.velocity.z < 0.0F) {
        rules.timers.water_jump = 0;
    }
}

void swim_onward(Tick& tick, const Rules& rules, const KeySpeeds& keys, glm::vec3 support) {
    Player& player = tick.player;
    apply_friction(tick);
    const float scale = command_scale(tick, keys);
    const KeySpeeds speeds{keys.forward * scale, keys.side * scale, keys.up * scale};
    const Wish wish = wish_for(with_current(tick, speeds.swimming(view(tick))),
                               max_speed(tick) * rules.water.swimming);
    player.velocity =
        accelerated(player.velocity, wish, wish.speed, tick.settings.water.accelerate, tick.dt);
    if (glm::dot(player.velocity, support) < 0.0F) {
        player.velocity = redirected(player.velocity, support);
    }
    const LimitSlide slide{.support = support, .keep_velocity = timer_runs(rules.timers)};
    keep_move(tick, slid(tick, player.origin, slide), player.velocity);
}

}  // namespace

void play(Tick& tick, const Rules& rules) {
    Player& player = tick.player;
    KeySpeeds keys = whole_key_speeds(tick.command, tick.settings.keys);
    const bool jump_held = keys.up >= jump_key_speed;
    player.memory.jump_armed = player.memory.jump_armed || !jump_held;
    measure_water(tick, Waist::half_eye_height);
    set_posture(tick, keys.up < 0.0F);
    if (tick.test_below(ground_depth).all_solid) {
        escape_solid(tick);
    }
    const glm::vec3 support = test_ground(tick, rules);
    count_down(rules.timers, tick_milliseconds(tick.settings));
    player.memory.knocked = player.memory.knocked && timer_runs(rules.timers);
    if (!tick.environment.flight) {
        look_for_bank(tick, rules);
    }

    if (tick.environment.flight) {
        fly(tick, rules, keys, support);
    } else if (rules.timers.water_jump > 0) {
        water_jump(tick, rules, support);
    } else if (is_swimming(player)) {
        swim_onward(tick, rules, keys, support);
    } else if (wants_jump(tick, rules, keys) && has_footing(tick)) {
        jump(tick, rules);
        move_in_air(tick, rules, keys, zero_vector);
    } else if (player.on_ground) {
        keys.up = jump_held ? 0.0F : keys.up;
        walk(tick, rules, keys, support);
    } else {
        move_in_air(tick, rules, keys, support);
    }
    test_ground(tick, rules);

    if (rules.rounds_velocity && tick.settings.variants.round_velocity) {
        // At 125 ticks/s this gives back 0.4 of gravity's 6.4 on every tick, so jumps go higher.
        player.velocity = {std::nearbyint(player.velocity.x), std::nearbyint(player.velocity.y),
                           std::nearbyint(player.velocity.z)};
    }
}

}  // namespace quake3

constinit const GameRow quake3_row = quake3::row<detail::Quake3Memory>(
    "quake3", [](Tick& tick) { quake3::play(tick, {.timers = tick.own<detail::Quake3Memory>()}); },
    rule::rounding);

}  // namespace strafelab
