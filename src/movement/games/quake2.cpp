// Quake II: positions and velocities on a grid of 1/8, and a step tried on every tick.

#include "collision/free_spot.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/contact_slide.hpp"
#include "movement/rules/ladder.hpp"
#include "movement/rules/posture.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/walls.hpp"
#include "movement/rules/water.hpp"

namespace strafelab {
namespace quake2 {
namespace {

using Memory = detail::Quake2Memory;

/// Truncation toward zero makes running toward the map's origin faster than running away from it.
glm::vec3 cut_to_grid(glm::vec3 v) {
    return glm::trunc(v / eighth) * eighth;
}

void enter_grid(Tick& tick) {
    Player& player = tick.player;
    const glm::vec3 origin = cut_to_grid(player.origin);
    player.velocity = cut_to_grid(player.velocity);
    if (tick.first || origin != player.origin) {
        player.origin = origin;
        nudge_free(tick, NudgeOrder::x_fastest);
    }
}

void test_ground(Tick& tick, bool was_on_ground) {
    Player& player = tick.player;
    player.on_ground = false;
    if (tick.lifts_off(launch_speed)) {
        return;
    }
    const Hit& below = tick.test_below(0.25F);
    player.on_ground = is_floor(below.normal) || below.starts_solid;
    if (!player.on_ground) {
        return;
    }
    tick.stand_on(below);
    tick.own<Memory>().water_jump = 0;
    if (!was_on_ground && player.velocity.z < -200.0F) {
        tick.own<Memory>().landing = player.velocity.z < -400.0F ? 25 : 18;
    }
}

void look_for_bank(Tick& tick) {
    Player& player = tick.player;
    if (player.water_level != swimming_level || timer_runs(tick.own<Memory>())) {
        return;
    }
    const glm::vec3 heading = yaw_axes(tick.yaw).forward;
    if (faces_bank(tick, heading, {.reach = 30.0F, .solid_at = 4.0F, .empty_at = 20.0F})) {
        player.velocity = 50.0F * heading + 350.0F * upward;
        tick.own<Memory>().water_jump = 255;
    }
}

/// A jump adds to a rise, which gives the ramp jump and the double jump.
void jump(Tick& tick, const KeySpeeds& keys) {
    Player& player = tick.player;
    if (tick.own<Memory>().landing > 0) {
        return;
    }
    if (keys.up < jump_key_speed) {
        player.memory.jump_armed = true;
    } else if (player.memory.jump_armed && is_swimming(player)) {
        player.velocity.z = player.velocity.z > -300.0F ? 100.0F : player.velocity.z;
        player.on_ground = false;
    } else if (player.memory.jump_armed && has_footing(tick)) {
        take_off(tick, std::max(player.velocity.z, 0.0F) + tick.settings.jump.speed);
    }
}

/// It is found anew on every tick, so turning away lets go.
bool faces_ladder(const Tick& tick) {
    if (!is_near_ladder(tick) || timer_runs(tick.own<Memory>()) || !tick.may_climb()) {
        return false;
    }
    const glm::vec3 heading = yaw_axes(tick.yaw).forward;
    return glm::dot(heading, tick.environment.ladder.outward) < 0.0F ||
           tick.report_ladder(tick.sweep(tick.player.origin, tick.player.origin + heading));
}

/// What the keys ask for on a ladder, where it would otherwise be `wished`.
glm::vec3 ladder_wish(const Tick& tick, const KeySpeeds& keys, glm::vec3 wished) {
    const float speed = tick.settings.ladder.speed;
    if (std::abs(tick.player.velocity.z) > speed) {
        return wished;
    }
    const bool follows_view = keys.forward > 0.0F && std::abs(tick.command.pitch) >= 15.0F;
    const float way = glm::sign(follows_view ? -tick.command.pitch : keys.up);
    return horizontal(glm::clamp(wished, -25.0F, 25.0F)) + way * speed * upward;
}

void steer(Tick& tick, const KeySpeeds& keys, bool on_ladder) {
    const Settings& settings = tick.settings;
    Player& player = tick.player;
    const float pitch = std::min(tick.command.pitch, 89.0F);
    glm::vec3 wished =
        is_swimming(player)
            ? with_current(tick, keys.swimming(view_axes(pitch, tick.yaw)))
            : horizontal(with_current(tick, keys.along(view_axes(pitch / 3.0F, tick.yaw))));
    wished = on_ladder ? ladder_wish(tick, keys, wished) : wished;
    if (is_swimming(player)) {
        Wish wish = wish_for(wished, settings.ground.max_speed);
        wish.speed *= 0.5F;
        player.velocity =
            accelerated(player.velocity, wish, wish.speed, settings.water.accelerate, tick.dt);
        return;
    }

    const Wish wish = wish_for(wished, player.crouched ? settings.ground.crouch_speed
                                                       : settings.ground.max_speed);
    const float rate =
        player.on_ground || on_ladder ? tick.forces.accelerate : tick.forces.air_accelerate;
    player.velocity = accelerated(player.velocity, wish, wish.speed, rate, tick.dt);
    float& rise = player.velocity.z;
    if (!on_ladder) {
        rise = player.on_ground ? 0.0F : rise - fall_per_tick(tick);
    } else if (wished.z == 0.0F) {
        rise -= std::clamp(rise, -fall_per_tick(tick), fall_per_tick(tick));
    }
}

Move slid(const Tick& tick, glm::vec3 from) {
    static constexpr ContactRules rules{.source = ContactRules::Source::last_clip,
                                        .overclip = 1.01F,
                                        .crease_from_last_clip = true};
    Move move{from, tick.player.velocity, tick.dt};
    slide_on_contacts(tick, move, rules);
    if (move.trapped) {
        move.velocity.z = 0.0F;
    } else if (timer_runs(tick.own<Memory>())) {
        move.velocity = tick.player.velocity;
    }
    return move;
}

/// The way up to the raised start is not swept.
Move best_move(const Tick& tick) {
    const glm::vec3 origin = tick.player.origin;
    const float height = tick.settings.ground.step_height;
    const Move plain = slid(tick, origin);
    if (!tick.is_free(origin + height * upward)) {
        return plain;
    }
    Move step = slid(tick, origin + height * upward);
    const Hit drop = tick.sweep_up(step.origin, -height);
    const glm::vec3 plain_way = horizontal(plain.origin - origin);
    const glm::vec3 step_way = horizontal(drop.end - origin);
    if (!is_floor(drop.normal) || glm::dot(plain_way, plain_way) > glm::dot(step_way, step_way)) {
        return plain;
    }
    step.origin = drop.end;
    step.velocity.z = plain.velocity.z;
    step.touched.add(drop.normal);
    report_step(step, plain);
    return step;
}

/// Goes to the first free grid point around the origin, or else to `fallback`.
void snap_origin(Tick& tick, glm::vec3 fallback) {
    constexpr std::array<glm::vec3, 8> axes{
        {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}}};
    const glm::vec3 inner = cut_to_grid(tick.player.origin);
    const glm::vec3 outward = glm::sign(tick.player.origin - inner) * eighth;
    for (const glm::vec3& chosen : axes) {
        if (tick.is_free(inner + chosen * outward)) {
            tick.player.origin = inner + chosen * outward;
            return;
        }
    }
    tick.player.origin = fallback;
    if (!tick.is_free(fallback)) {
        escape_solid(tick);
    }
}

void play(Tick& tick) {
    Player& player = tick.player;
    const KeySpeeds keys = whole_key_speeds(tick.command, tick.settings.keys);
    enter_grid(tick);
    const glm::vec3 start = player.origin;

    set_posture(tick, keys.up < 0.0F && player.on_ground);
    test_ground(tick, player.on_ground);
    const bool found_ground = player.on_ground;
    measure_water(tick, Waist::half_eye_height);
    const bool on_ladder = faces_ladder(tick);
    look_for_bank(tick);
    count_down(tick.own<Memory>(), tick_milliseconds(tick.settings));
    if (tick.own<Memory>().water_jump > 0) {
        player.velocity.z -= fall_per_tick(tick);
        tick.own<Memory>().water_jump =
            player.velocity.z < 0.0F ? 0 : tick.own<Memory>().water_jump;
    } else {
        jump(tick, keys);
        apply_summed_friction(tick, glm::length(player.velocity),
                              {.ground = on_ladder || (player.on_ground && !tick.on_slick_floor()),
                               .water = !on_ladder});
        steer(tick, keys, on_ladder);
    }
    if (player.velocity != zero_vector || !player.on_ground || is_swimming(player)) {
        keep_move(tick, best_move(tick), player.velocity);
    }
    test_ground(tick, found_ground);
    player.velocity = cut_to_grid(player.velocity);
    snap_origin(tick, start);
    if (!player.on_ground || player.memory.underfoot.body == 0) {
        player.memory.carry_remainder = zero_vector;
    }
}

}  // namespace
}  // namespace quake2

constinit const GameRow quake2_row{
    .name = "quake2",
    .play = quake2::play,
    .fresh_memory = empty_memory<quake2::Memory>,
    .margin = Margin::quake2,
    .rules = rule::friction | rule::crouching | rule::crouch_speed | rule::air_rate |
             rule::water_rates | rule::up_speed,
    .whole_milliseconds = true,
    .on_grid = true,
    .has_own_ladders = true,
};

}  // namespace strafelab
