// Quake II: positions and velocities on a grid of 1/8, and a step tried on every tick.

#include "movement/rules/contact_slide.hpp"
#include "movement/rules/posture.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/timers.hpp"
#include "movement/rules/walls.hpp"
#include "movement/rules/water.hpp"

namespace strafelab {
namespace quake2 {
namespace {

constexpr float grid = 0.125F;

/// Cutting toward zero makes running toward the map's origin faster than running away from it.
glm::vec3 cut_to_grid(glm::vec3 v) {
    return glm::trunc(v / grid) * grid;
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
    if (player.velocity.z > launch_speed) {
        return;
    }
    const Hit& below = tick.test_below(0.25F);
    player.on_ground = is_floor(below.normal) || below.starts_solid;
    if (!player.on_ground) {
        return;
    }
    player.memory.floor = below.normal;
    player.memory.water_jump = 0.0F;
    if (!was_on_ground && player.velocity.z < -200.0F) {
        player.memory.landing = player.velocity.z < -400.0F ? 25.0F : 18.0F;
    }
}

void look_for_bank(Tick& tick) {
    Player& player = tick.player;
    if (player.water_level != swimming_level || timer_runs(player.memory)) {
        return;
    }
    const glm::vec3 heading = yaw_axes(tick.command.yaw).forward;
    if (faces_bank(tick, heading, {.reach = 30.0F, .solid_at = 4.0F, .empty_at = 20.0F})) {
        player.velocity = 50.0F * heading + 350.0F * upward;
        player.memory.water_jump = 255.0F;
    }
}

/// A jump adds to a rise, which gives the ramp jump and the double jump.
void jump(Tick& tick, const KeySpeeds& keys) {
    Player& player = tick.player;
    if (player.memory.landing > 0.0F) {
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

void steer(Tick& tick, const KeySpeeds& keys) {
    const Settings& settings = tick.settings;
    Player& player = tick.player;
    const float pitch = std::min(tick.command.pitch, 89.0F);
    if (is_swimming(player)) {
        Wish wish =
            wish_for(keys.swimming(view_axes(pitch, tick.command.yaw)), settings.ground.max_speed);
        wish.speed *= 0.5F;
        player.velocity =
            accelerated(player.velocity, wish, wish.speed, settings.water.accelerate, tick.dt);
        return;
    }
    const float cap = player.crouched ? settings.ground.crouch_speed : settings.ground.max_speed;
    const Wish wish =
        wish_for(horizontal(keys.along(view_axes(pitch / 3.0F, tick.command.yaw))), cap);
    const float rate = player.on_ground ? settings.ground.accelerate : settings.air.accelerate;
    player.velocity = accelerated(player.velocity, wish, wish.speed, rate, tick.dt);
    player.velocity.z = player.on_ground ? 0.0F : player.velocity.z - fall_per_tick(tick);
}

Move slid(const Tick& tick, glm::vec3 from) {
    static constexpr ContactRules rules{.source = ContactRules::Source::last_clip,
                                        .overclip = 1.01F,
                                        .crease_from_last_clip = true};
    Move move{from, tick.player.velocity, tick.dt};
    slide_on_contacts(tick, move, rules);
    if (move.trapped) {
        move.velocity.z = 0.0F;
    } else if (timer_runs(tick.player.memory)) {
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
    note_step(step, plain);
    return step;
}

/// The first free grid point around the origin, or else `fallback`.
glm::vec3 snapped_origin(const Tick& tick, glm::vec3 fallback) {
    constexpr std::array<glm::vec3, 8> axes{
        {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}}};
    const glm::vec3 inner = cut_to_grid(tick.player.origin);
    const glm::vec3 outward = glm::sign(tick.player.origin - inner) * grid;
    for (const glm::vec3& chosen : axes) {
        if (tick.is_free(inner + chosen * outward)) {
            return inner + chosen * outward;
        }
    }
    return fallback;
}

}  // namespace
}  // namespace quake2

void play_quake2(Tick& tick) {
    Player& player = tick.player;
    const KeySpeeds keys = whole_key_speeds(tick.command, tick.settings.keys);
    quake2::enter_grid(tick);
    const glm::vec3 start = player.origin;

    set_posture(tick, keys.up < 0.0F && player.on_ground);
    quake2::test_ground(tick, player.on_ground);
    const bool found_ground = player.on_ground;
    measure_water(tick, Waist::half_eye_height);
    quake2::look_for_bank(tick);
    count_down(player.memory, std::max(1, tick_milliseconds(tick.settings) / 8));
    if (player.memory.water_jump > 0.0F) {
        player.velocity.z -= fall_per_tick(tick);
        player.memory.water_jump = player.velocity.z < 0.0F ? 0.0F : player.memory.water_jump;
    } else {
        quake2::jump(tick, keys);
        apply_summed_friction(tick, glm::length(player.velocity), player.on_ground);
        quake2::steer(tick, keys);
    }
    if (player.velocity != zero_vector || !player.on_ground || is_swimming(player)) {
        keep_move(tick, quake2::best_move(tick), player.velocity);
    }
    quake2::test_ground(tick, found_ground);
    player.velocity = quake2::cut_to_grid(player.velocity);
    player.origin = quake2::snapped_origin(tick, start);
}

}  // namespace strafelab
