// QuakeWorld: Quake's numbers in another order, which is what makes bunny hopping pay.

#include "movement/games/games.hpp"
#include "movement/rules/contact_slide.hpp"
#include "movement/rules/posture.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/walls.hpp"
#include "movement/rules/water.hpp"

namespace strafelab {
namespace quakeworld {
namespace {

using Memory = detail::QuakeWorldMemory;

/// Here a sweep that starts in solid goes nowhere.
glm::vec3 end_of(const Hit& hit, glm::vec3 from) {
    return hit.starts_solid ? from : hit.end;
}

/// Returns false if the player is in solid, which the same sweep tells for free.
bool test_ground(Tick& tick) {
    Player& player = tick.player;
    const Hit& below = tick.test_below(1.0F);
    player.on_ground = player.velocity.z <= launch_speed && is_floor(below.normal);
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
        take_off(tick, player.velocity.z + tick.settings.jump.speed);
    }
}

void apply_friction(Tick& tick) {
    glm::vec3& velocity = tick.player.velocity;
    if (glm::dot(velocity, velocity) < 1.0F) {
        velocity = {0.0F, 0.0F, velocity.z};
    } else if (tick.player.on_ground) {
        // The whole box probes, sunk into the floor, so it finds a drop only when clear of the
        // ledge.
        const float speed = glm::length(velocity);
        const glm::vec3 sunk = feet_ahead(tick, speed);
        const bool near_drop =
            tick.is_free(sunk) && tick.sweep_up(sunk, -drop_depth).fraction == 1.0F;
        velocity = slowed(velocity, speed, ground_loss(tick, speed, near_drop));
    }
}

void steer(Tick& tick, const Wish& wish) {
    const Settings& settings = tick.settings;
    Player& player = tick.player;
    const float target =
        player.on_ground ? wish.speed : std::min(wish.speed, settings.air.max_speed);
    player.velocity = accelerated(player.velocity, wish, target, tick.forces.accelerate, tick.dt);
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
    const glm::vec3 origin = tick.player.origin;
    const Move low = slid(tick, origin);
    if (low.touched.size() == 0) {
        keep_move(tick, low, tick.player.velocity);
        return;
    }
    const float height = tick.settings.ground.step_height;
    Move high = slid(tick, end_of(tick.sweep_up(origin, height), origin));
    const Hit drop = tick.sweep_up(high.origin, -height);
    high.origin = end_of(drop, high.origin);
    high.velocity.z = low.velocity.z;
    note_step(high, low);
    const glm::vec3 low_way = horizontal(low.origin - origin);
    const glm::vec3 high_way = horizontal(high.origin - origin);
    const bool high_wins =
        is_floor(drop.normal) && glm::dot(low_way, low_way) <= glm::dot(high_way, high_way);
    keep_move(tick, high_wins ? high : low, tick.player.velocity);
}

/// The move follows a slope down, which cannot pull a player who skips off it.
void walk_on_ice(Tick& tick) {
    glm::vec3& velocity = tick.player.velocity;
    const glm::vec3 floor = tick.player.memory.floor;
    velocity.z = std::min(0.0F, -glm::dot(horizontal(velocity), floor) / floor.z);
    walk(tick);
    velocity.z = std::max(velocity.z, 0.0F);
}

/// A swimmer is lowered onto the destination from above; the way there is not checked.
void swim_onward(Tick& tick) {
    const Player& player = tick.player;
    const glm::vec3 goal = player.origin + tick.dt * player.velocity;
    const Hit lowered = tick.sweep(goal + (tick.settings.ground.step_height + 1.0F) * upward, goal);
    keep_move(tick,
              lowered.starts_solid ? slid(tick, player.origin) : Move{lowered.end, player.velocity},
              player.velocity);
}

void play_part(Tick& tick) {
    Player& player = tick.player;
    const Wish wish = horizontal_wish(tick, tick.settings.ground.max_speed);
    const float water_jump = tick.own<Memory>().water_jump;
    if (!test_ground(tick)) {
        tick.own<Memory>().water_jump = water_jump;
        if (!nudge_free(tick, NudgeOrder::y_fastest)) {
            get_free(tick);
        }
        test_ground(tick);
    }
    measure_water(tick, Waist::middle_of_box);
    update_water_jump(tick, tick.own<Memory>().water_jump);
    jump(tick);  // Before friction, so a well-timed hop loses no speed.

    const bool in_control = tick.own<Memory>().water_jump == 0.0F;
    if (is_swimming(player)) {
        if (in_control) {
            swim(tick);
        }
        swim_onward(tick);
    } else {
        if (tick.on_slick_floor()) {
            accelerate_on_ice(tick, wish);
            player.velocity += slope_pull(tick);
        } else if (in_control) {
            apply_friction(tick);
            steer(tick, wish);
        }
        if (tick.on_slick_floor()) {
            walk_on_ice(tick);
        } else if (player.on_ground) {
            player.velocity.z = 0.0F;
            walk(tick);
        } else {
            player.velocity.z -= tick.forces.gravity * tick.dt;
            keep_move(tick, slid(tick, player.origin), player.velocity);
        }
    }
    if (player.velocity.z > launch_speed) {
        player.on_ground = false;
    } else {
        test_ground(tick);
    }
}

// As one function it is a twentieth quicker. The other models gain less, and take long to compile.
[[gnu::flatten]] void play(Tick& tick) {
    // A long tick is played as halves.
    constexpr float longest = 0.05F;
    int parts = 1;
    for (; tick.dt > longest; parts *= 2) {
        const int milliseconds = tick_milliseconds(tick.settings) / (2 * parts);
        tick.dt = static_cast<float>(milliseconds) / 1000.0F;
    }
    for (int part = 0; part < parts; ++part) {
        tick.carried = tick.player.velocity;
        play_part(tick);
        tick.last_floor = tick.player.memory.floor;
    }
}

}  // namespace
}  // namespace quakeworld

constinit const GameRow quakeworld_row{
    .name = "quakeworld",
    .play = quakeworld::play,
    .fresh_memory = empty_memory<quakeworld::Memory>,
    .margin = Margin::quake,
    .rules = rule::friction | rule::edge_friction | rule::air_cap | rule::water_rates,
    .whole_milliseconds = true,
};

}  // namespace strafelab
