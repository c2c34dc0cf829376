#include "movement/rules/walker.hpp"

#include "movement/rules/posture.hpp"
#include "movement/rules/smooth_slide.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/walls.hpp"
#include "movement/rules/water.hpp"

namespace strafelab {
namespace {

using detail::WalkerMemory;

/// At the foot of a steep slope, a sweep down finds the slope. So look once more beside it.
Hit floor_beside(const Tick& tick, Hit below) {
    const glm::vec3 aside = (unit(horizontal(below.normal)) - upward) * landing_range;
    const Hit beside = tick.sweep(below.end, below.end + aside);
    below.normal = beside.normal;
    below.surface = beside.surface;
    below.body = beside.body;
    return below;
}

bool is_steep(const Tick& tick, const Hit& below) {
    return below.fraction < 1.0F && !tick.can_stand_on(below.normal);
}

void land(Tick& tick, const Hit& floor, glm::vec3 velocity) {
    Player& player = tick.player;
    player.on_ground = true;
    player.velocity = horizontal(velocity);
    tick.own<WalkerMemory>().water_jump = 0.0F;
    player.origin = floor.end;
    // A fall can end within the sweep's gap. Come to rest at its full height, so that every jump
    // starts from the same one.
    if (floor.fraction == 0.0F) {
        const Hit settled =
            tick.sweep_up(tick.sweep_up(player.origin, landing_range).end, -2.0F * landing_range);
        player.origin = settled.fraction < 1.0F ? settled.end : player.origin;
    }
}

/// Returns false if the player is in solid.
bool take_ground(Tick& tick, const Hit& below) {
    Player& player = tick.player;
    const bool was_walking = player.on_ground && player.velocity.z == 0.0F;
    player.on_ground = false;
    if (below.starts_solid || !tick.can_stand_on(below.normal)) {
        return !below.starts_solid;
    }
    const float away = glm::dot(player.velocity, below.normal);
    if (player.velocity.z > 0.0F && away > 1e-3F * glm::length(player.velocity)) {
        return true;
    }
    tick.stand_on(below);
    const glm::vec3 along = away < 0.0F ? clipped(player.velocity, below.normal) : player.velocity;
    if (was_walking) {
        player.on_ground = true;
    } else if (along.z <= launch_speed) {
        land(tick, below, player.velocity.z == 0.0F ? player.velocity : along);
    }
    return true;
}

[[gnu::noinline]] bool find_ground(Tick& tick) {
    const Hit& below = tick.test_below(landing_range);
    return is_steep(tick, below) ? take_ground(tick, floor_beside(tick, below))
                                 : take_ground(tick, below);
}

void jump(Tick& tick) {
    auto& memory = tick.own<WalkerMemory>();
    const bool wanted = tick.command.jump && tick.player.memory.jump_armed;
    const bool pressed = wanted && !tick.player.memory.jump_held;
    const bool is_footed = has_footing(tick) || memory.cradled;
    float& coyote = tick.player.memory.coyote;
    int& air_jumps = tick.player.memory.air_jumps;
    air_jumps = is_footed ? 0 : air_jumps;
    const bool from_footing =
        (wanted || memory.jump_buffer > 0.0F) && (is_footed || coyote > 0.5F * tick.dt);
    if (from_footing || (pressed && air_jumps < tick.assists.air_jumps)) {
        air_jumps += from_footing ? 0 : 1;
        // An air jump never slows a player who is already rising faster.
        take_off(tick,
                 std::max(tick.settings.jump.speed, is_footed ? 0.0F : tick.player.velocity.z));
        memory.jump_buffer = coyote = 0.0F;
    } else {
        coyote = is_footed ? tick.assists.coyote_time : std::max(0.0F, coyote - tick.dt);
        memory.jump_buffer =
            pressed ? tick.settings.jump.buffer : std::max(0.0F, memory.jump_buffer - tick.dt);
    }
}

void steer_in_water(Tick& tick) {
    Player& player = tick.player;
    tick.own<WalkerMemory>().jump_buffer = player.memory.coyote = 0.0F;
    player.memory.air_jumps = 0;
    if (tick.command.jump != tick.command.crouch) {
        player.velocity.z = (tick.command.jump ? 1.0F : -1.0F) * swim_stroke(player.memory.liquid);
    }
    swim(tick);
}

/// Keeps a walker on the floor where it falls away by a step or a walkable slope.
void follow_floor(Tick& tick, glm::vec3 ground, float run) {
    Player& player = tick.player;
    // Most floors stay horizontal, and the next tick reuses the ground test that shows it.
    if (ground == upward) {
        if (const Hit& same = tick.test_below(landing_range);
            same.fraction == 0.0F && same.normal == upward) {
            player.on_ground = true;
            tick.stand_on(same);
            return;
        }
    }
    const auto slope_drop = [run](glm::vec3 normal) {
        return run * horizontal_length(normal) / normal.z;
    };
    const float step = tick.settings.ground.step_height + landing_range;
    const Hit straight = tick.sweep_up(player.origin, -(step + run / tick.min_floor_z));
    const Hit below = is_steep(tick, straight) ? floor_beside(tick, straight) : straight;
    player.on_ground = false;
    if (!tick.can_stand_on(below.normal)) {
        return;
    }
    const float drop = player.origin.z - below.end.z;
    const float beyond_slope = drop - std::max(slope_drop(ground), slope_drop(below.normal));
    if (beyond_slope <= step) {
        player.on_ground = true;
        player.origin = below.end;
        tick.stand_on(below);
        tick.events.step_height -= beyond_slope > 1.0F ? drop : 0.0F;
    }
}

}  // namespace

bool prepare_to_move(Tick& tick) {
    Player& player = tick.player;
    auto& memory = tick.own<WalkerMemory>();
    if (!find_ground(tick)) {
        escape_solid(tick, BuriedStart::is_freed);
        find_ground(tick);
    }
    measure_water(tick, Waist::middle_of_box);
    update_water_jump(tick, memory.water_jump);
    player.memory.jump_armed = player.memory.jump_armed || !tick.command.jump;
    if (memory.water_jump > 0.0F) {
        memory.water_jump = std::max(0.0F, memory.water_jump - tick.dt);
        player.on_ground = false;
        return false;
    }
    if (is_swimming(player)) {
        steer_in_water(tick);
        return false;
    }
    jump(tick);
    return true;
}

glm::vec3 steep_slope_below(const Tick& tick) {
    const Hit& below = tick.test_below(landing_range);
    return is_steep(tick, below) ? below.normal : zero_vector;
}

void travel_smoothly(Tick& tick) {
    Player& player = tick.player;
    auto& memory = tick.own<WalkerMemory>();
    const bool walking = player.on_ground && !is_swimming(player);
    // Half of gravity before the move and half after gives the same arc at every tick rate.
    const float half_fall = is_swimming(player) ? 0.0F : 0.5F * tick.forces.gravity * tick.dt;
    player.velocity.z -= walking ? 0.0F : half_fall;
    player.velocity = clamped(player.velocity, tick.settings.air.max_velocity);

    const glm::vec3 start = player.origin;
    Move move = intended_move(tick);
    const Footing footing = slide_smoothly(tick, move, walking ? player.memory.floor : zero_vector);
    if (memory.water_jump > 0.0F) {
        // A water jump keeps pressing toward the bank, so no surface that it hits may add to its
        // vertical speed.
        const float rise = player.velocity.z;
        move.velocity =
            horizontal(player.velocity) +
            std::clamp(move.velocity.z, std::min(rise, 0.0F), std::max(rise, 0.0F)) * upward;
    }
    keep_move(tick, move, player.velocity);

    if (footing.ground != zero_vector) {
        follow_floor(tick, footing.ground, horizontal_length(player.origin - start));
    } else {
        player.on_ground = false;
        find_ground(tick);
    }
    memory.cradled = footing.cradled && !player.on_ground;
    if (!player.on_ground && !memory.cradled && footing.ground == zero_vector) {
        player.velocity.z =
            std::max(player.velocity.z - half_fall, -tick.settings.air.max_velocity);
    }
}

}  // namespace strafelab
