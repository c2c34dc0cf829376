// Quake's single-player and LAN movement, often called NetQuake.

#include "movement/games/games.hpp"
#include "movement/rules/contact_slide.hpp"
#include "movement/rules/posture.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/walls.hpp"
#include "movement/rules/water.hpp"

#include <optional>

namespace strafelab {
namespace quake {
namespace {

using Memory = detail::QuakeMemory;

/// The body follows the view with a third of its pitch and four times its lean, and it is the
/// body that steers. So looking down and leaning both shorten the wish a little.
Axes turn_body(Tick& tick) {
    glm::vec3& angles = tick.own<Memory>().body_angles;
    const auto axes = [&angles] { return rolled(view_axes(angles.x, angles.y), angles.z); };
    const float body_lean = 4.0F * lean(tick.player.velocity, axes().right, tick.settings.sway);
    angles = {-tick.command.pitch / 3.0F, tick.command.yaw, body_lean};
    return axes();
}

void hold_water_jump(Tick& tick) {
    Player& player = tick.player;
    float& time_left = tick.own<Memory>().water_jump;
    time_left = player.water_level == 0 ? 0.0F : std::max(0.0F, time_left - tick.dt);
    player.velocity = horizontal(tick.own<Memory>().ledge_push) + player.velocity.z * upward;
}

/// Unlike every other acceleration, this one limits the whole speed.
void steer_in_water(Tick& tick) {
    const Settings::Ground& ground = tick.settings.ground;
    glm::vec3& velocity = tick.player.velocity;
    const Axes view = view_axes(tick.command.pitch, tick.yaw);
    const Wish wish =
        wish_for(with_current(tick, key_speeds(tick.command, tick.settings.keys).swimming(view)),
                 ground.max_speed);
    const float speed = 0.7F * wish.speed;
    velocity *= std::max(0.0F, 1.0F - tick.dt * tick.forces.friction);
    velocity += wish.direction * std::max(0.0F, std::min(speed - glm::length(velocity),
                                                         tick.forces.accelerate * speed * tick.dt));
}

void steer_on_land(Tick& tick, const Axes& body) {
    const Settings& settings = tick.settings;
    glm::vec3& velocity = tick.player.velocity;
    const Wish wish = wish_for(
        horizontal(with_current(tick, key_speeds(tick.command, settings.keys).along(body))),
        settings.ground.max_speed);
    if (tick.on_slick_floor()) {
        accelerate_on_ice(tick, wish);  // Gravity never stops here, so slopes pull by themselves.
        return;
    }
    const float speed = horizontal_length(velocity);
    if (tick.player.on_ground && speed > 0.0F) {
        const bool near_drop = is_near_drop(tick, speed, Blockers::solid, true);
        velocity = slowed(velocity, speed, ground_loss(tick, speed, near_drop));
    }
    const float target =
        tick.player.on_ground ? wish.speed : std::min(wish.speed, settings.air.max_speed);
    velocity = accelerated(velocity, wish, target, tick.forces.accelerate, tick.dt);
}

void look_for_bank(Tick& tick, const Axes& body) {
    Player& player = tick.player;
    const auto probe = [&](float height) {
        const glm::vec3 from = player.origin + height * upward;
        const glm::vec3 to = from + (tick.half_width() + 8.0F) * horizontal(body.forward);
        return tick.sweep_point(from, to, Blockers::solid);
    };
    const Hit low = probe(8.0F);
    if (low.fraction == 1.0F) {
        return;
    }
    tick.own<Memory>().ledge_push = -50.0F * low.normal;
    if (probe(32.0F).fraction == 1.0F) {
        player.velocity.z = 225.0F;
        player.memory.jump_armed = false;
        tick.own<Memory>().water_jump = 2.0F;
    }
}

void jump(Tick& tick) {
    Player& player = tick.player;
    if (!tick.command.jump) {
        player.memory.jump_armed = true;
    } else if (tick.own<Memory>().water_jump > 0.0F) {
        return;
    } else if (is_swimming(player)) {
        player.velocity.z = swim_stroke(player.memory.liquid);
    } else if (player.memory.jump_armed && has_footing(tick)) {
        take_off(tick, player.velocity.z + tick.settings.jump.speed);
    }
}

std::optional<glm::vec3> unstuck_origin(const Tick& tick) {
    const Player& player = tick.player;
    if (tick.is_free(tick.own<Memory>().last_free)) {
        return tick.own<Memory>().last_free;
    }
    for (int i = 0; i < 18 * 9; ++i) {
        const glm::vec3 spot =
            player.origin + glm::vec3{glm::ivec3{i / 3 % 3 - 1, i % 3 - 1, i / 9}};
        if (tick.is_free(spot)) {
            return spot;
        }
    }
    return std::nullopt;
}

void get_unstuck(Tick& tick) {
    Player& player = tick.player;
    if (tick.is_free(player.origin)) {
        tick.own<Memory>().last_free = player.origin;
    } else if (const std::optional<glm::vec3> spot = unstuck_origin(tick)) {
        player.origin = *spot;
    } else {
        escape_solid(tick);
    }
}

bool is_flat_enough(glm::vec3 normal) {
    return normal.z > floor_limit;
}

/// Only an exactly upright surface starts a step.
std::optional<glm::vec3> last_upright(const Move& move) {
    std::optional<glm::vec3> last;
    for (const glm::vec3& normal : move.touched) {
        last = normal.z == 0.0F ? normal : last;
    }
    return last;
}

bool is_walled(const Move& move) {
    return move.trapped || move.jammed || last_upright(move).has_value();
}

/// Hitting a floor is the only way to be on the ground, even in a slide that is thrown away.
Move slid(Tick& tick, Move move) {
    if (move.velocity != zero_vector) {
        // A hair of rebound keeps rounding from snagging a long slide down a slick slope.
        slide_on_contacts(tick, move,
                          {.overclip = tick.player.memory.underfoot.slick ? 1.001F : 1.0F});
    }
    if (move.trapped) {
        move.velocity = zero_vector;
    }
    tick.player.on_ground = tick.player.on_ground || move.touched.any(is_flat_enough);
    return move;
}

/// Tries to get a blocked step going from spots 2 units around.
std::optional<Move> unstick_step(Tick& tick, glm::vec3 origin, glm::vec3 velocity) {
    constexpr std::array<glm::vec3, 8> offsets{{{2, 0, 0},
                                                {0, 2, 0},
                                                {-2, 0, 0},
                                                {0, -2, 0},
                                                {2, 2, 0},
                                                {-2, 2, 0},
                                                {2, -2, 0},
                                                {-2, -2, 0}}};
    for (const glm::vec3& offset : offsets) {
        const Move move = slid(tick, {tick.sweep(origin, origin + offset).end, velocity, 0.1F});
        if (std::abs(move.origin.x - origin.x) > 4.0F ||
            std::abs(move.origin.y - origin.y) > 4.0F) {
            return move;
        }
    }
    return std::nullopt;
}

/// Facing a wall costs up to half the speed along it, on every tick.
void apply_wall_friction(const Tick& tick, Move& move, glm::vec3 wall) {
    const float facing = glm::dot(wall, view_axes(tick.command.pitch, tick.yaw).forward);
    if (facing < -0.5F) {
        move.velocity =
            horizontal(clipped(move.velocity, wall)) * (1.5F + facing) + move.velocity.z * upward;
    }
}

std::optional<Move> step_over(Tick& tick, const Move& plain) {
    const glm::vec3 origin = tick.player.origin;
    const glm::vec3 velocity = tick.player.velocity;
    const float height = tick.settings.ground.step_height;
    Move step = slid(tick, {tick.sweep_up(origin, height).end, horizontal(velocity), tick.dt});
    const std::optional<glm::vec3> wall =
        last_upright(step) ? last_upright(step) : last_upright(plain);

    const glm::vec3 progress = glm::abs(step.origin - origin);
    if ((is_walled(step) || step.touched.any(is_flat_enough)) &&
        std::max(progress.x, progress.y) < 1.0F / 32.0F) {
        if (const std::optional<Move> freed =
                unstick_step(tick, step.origin, horizontal(velocity))) {
            step = *freed;
        } else {
            step.velocity = zero_vector;
        }
    }
    if (is_walled(step) && wall) {
        apply_wall_friction(tick, step, *wall);
    }
    const Hit drop = tick.sweep_up(step.origin, velocity.z * tick.dt - height);
    if (!is_flat_enough(drop.normal)) {
        return std::nullopt;
    }
    tick.touch(drop);
    step.origin = drop.end;
    step.touched.add(drop.normal);
    report_step(step, plain);
    return step;
}

detail::GameMemory fresh_memory(const Player& player) {
    return Memory{.last_free = player.origin};
}

void travel(Tick& tick) {
    Player& player = tick.player;
    const bool may_step =
        (player.on_ground || player.water_level > 0) && tick.own<Memory>().water_jump == 0.0F;
    player.on_ground = false;
    const Move plain = slid(tick, intended_move(tick));
    const std::optional<Move> step =
        may_step && is_walled(plain) ? step_over(tick, plain) : std::nullopt;
    keep_move(tick, step ? *step : plain, player.velocity);
}

void play(Tick& tick) {
    Player& player = tick.player;
    const auto water_jumping = [&tick] { return tick.own<Memory>().water_jumping(); };

    const Axes body = turn_body(tick);
    if (water_jumping()) {
        hold_water_jump(tick);
    } else if (is_swimming(player)) {
        steer_in_water(tick);
    } else {
        steer_on_land(tick, body);
    }
    if (!water_jumping()) {
        player.velocity *= 1.0F - 0.8F * static_cast<float>(player.water_level) * tick.dt;
    }
    if (player.water_level == swimming_level) {
        look_for_bank(tick, body);
    }
    jump(tick);  // After friction, so every hop pays for one tick on the ground.
    player.velocity = clamped(player.velocity, tick.settings.air.max_velocity);
    measure_water(tick, Waist::middle_of_box);
    if (!is_swimming(player) && !water_jumping()) {
        player.velocity.z -= tick.forces.gravity * tick.dt;
    }
    get_unstuck(tick);
    travel(tick);
}

}  // namespace
}  // namespace quake

constinit const GameRow quake_row{
    .name = "quake",
    .play = quake::play,
    .fresh_memory = quake::fresh_memory,
    .margin = Margin::quake,
    .rules = rule::friction | rule::edge_friction | rule::air_cap,
    .lean_steers = true,
};

}  // namespace strafelab
