#include "movement/rules/ladder.hpp"

#include "movement/rules/contact_slide.hpp"
#include "movement/rules/water.hpp"

#include <optional>
#include <utility>

namespace strafelab {
namespace {

/// A ladder this near can be held.
constexpr float arm_length = 2.0F;

/// Cosine of the widest angle between the keys and a ladder that grabs it.
constexpr float grabbing_cone = 0.4999F;

/// A ladder within reach.
struct LadderContact {
    glm::vec3 normal{0.0F};
    glm::vec3 outward{0.0F};  ///< The horizontal part of `normal`, as a unit vector.
    glm::vec3 origin{0.0F};   ///< Where the player holds it.
    float depth = 0.0F;       ///< Units of a zone that are still ahead.
};

/// The horizontal directions of the two pairs of keys. Their sum is at most 1 long.
struct KeyDirections {
    glm::vec3 forward;
    glm::vec3 side;

    [[nodiscard]] glm::vec3 both() const { return forward + side; }
};

KeyDirections key_directions(const Command& command) {
    const Axes axes = yaw_axes(command.yaw);
    const float length = std::max(1.0F, horizontal_length({command.forward, command.side, 0.0F}));
    return {axes.forward * (command.forward / length), axes.right * (command.side / length)};
}

/// A player holds on a little way off, so that rounding never makes the ladder an obstacle.
std::optional<LadderContact> probe_ladder(const Tick& tick, glm::vec3 from, glm::vec3 way,
                                          float reach) {
    const Hit hit = tick.sweep(from, from + way);
    const glm::vec3 outward = unit(horizontal(hit.normal));
    if (!hit.surface.ladder || hit.starts_solid || std::abs(hit.normal.z) >= floor_limit ||
        glm::dot(from - hit.end, outward) > reach) {
        return std::nullopt;
    }
    tick.touch(hit);
    const glm::vec3 place = from - outward * (glm::dot(from - hit.end, outward) - 0.125F);
    return LadderContact{hit.normal, outward, tick.sweep(from, place).end};
}

std::optional<LadderContact> ladder_of_zone(const Tick& tick) {
    const LadderZone& zone = tick.environment.ladder;
    const glm::vec3 origin = tick.player.origin;
    if (zone.outward == zero_vector) {
        return std::nullopt;
    }
    const bool has_got_off =
        zone.depth < -1.0F && tick.player.on_ground &&
        tick.sweep(origin, origin - arm_length * zone.outward).fraction == 1.0F;
    return has_got_off ? std::nullopt
                       : std::optional{LadderContact{zone.outward, zone.outward, origin,
                                                     std::max(zone.depth, 0.0F)}};
}

/// The zone that the player was in at `start`, and may have come out of on the way to `here`.
LadderContact ladder_behind(const Tick& tick, glm::vec3 start, glm::vec3 here) {
    const LadderZone& zone = tick.environment.ladder;
    const float gone = glm::dot(here - start, zone.outward);
    const float too_far = std::max(0.0F, std::min(gone, gone + zone.depth - 0.125F));
    return {zone.outward, zone.outward, tick.sweep(here, here - zone.outward * too_far).end};
}

std::optional<LadderContact> find_ladder_contact(const Tick& tick, glm::vec3 heading) {
    if (const std::optional<LadderContact> rung = ladder_of_zone(tick)) {
        return rung;
    }
    return probe_ladder(tick, tick.player.origin, heading * (arm_length / grabbing_cone),
                        arm_length);
}

bool may_grab(const Tick& tick, const LadderContact& rung, glm::vec3 heading) {
    const detail::LadderMemory& memory = tick.player.memory.ladder;
    const bool just_left = memory.rest > 0.0F && glm::dot(memory.left, rung.outward) > 0.9F;
    return !just_left && glm::dot(heading, -rung.outward) >= grabbing_cone;
}

/// From -1, straight down, to 1.
float climb_of(const Command& command, const KeyDirections& keys, glm::vec3 outward) {
    constexpr float looking_down = 45.0F;
    const float forward = glm::dot(keys.forward, -outward);
    const bool descends = command.forward > 0.0F && command.pitch > looking_down;
    return (descends ? -std::abs(forward) : forward) + glm::dot(keys.side, -outward);
}

void let_go(Tick& tick, const LadderContact& rung) {
    tick.player.memory.ladder = {.left = rung.outward, .rest = ladder_rest};
}

void move_at(Tick& tick, glm::vec3 from, glm::vec3 velocity) {
    Move move{from, velocity, tick.dt};
    if (velocity != zero_vector) {
        slide_on_contacts(tick, move, {});
    }
    tick.player.origin = move.origin;
    tick.player.velocity = move.velocity;
    tick.player.on_ground = false;
}

/// Puts a climber whose feet have just cleared the top onto the floor there.
void step_off_top(Tick& tick, const LadderContact& rung, float speed) {
    Player& player = tick.player;
    const float depth = tick.settings.ground.step_height + 2.0F * speed * tick.dt;
    for (const float past : {arm_length + 0.5F, 8.0F, 18.0F}) {
        const Hit across =
            tick.sweep(player.origin, player.origin - rung.outward * (rung.depth + past));
        const Hit floor = tick.sweep_up(across.end, -depth);
        if (across.fraction > 0.1F && tick.can_stand_on(floor.normal) &&
            floor.end.z > tick.sweep_up(player.origin, -depth).end.z + 0.25F) {
            player.origin = floor.end;
            player.velocity = -rung.outward * speed;
            player.on_ground = true;
            tick.stand_on(floor);
            let_go(tick, rung);
            return;
        }
        if (across.fraction < 1.0F) {
            return;
        }
    }
}

void climb_along(Tick& tick, const LadderContact& rung, const KeyDirections& keys, float climb) {
    const float speed = tick.settings.ladder.speed;
    const glm::vec3 across = glm::cross(upward, rung.outward);
    const glm::vec3 rise = glm::cross(rung.normal, across);
    const float inward = climb > 0.0F ? std::min(rung.depth, speed * tick.dt) : 0.0F;
    const glm::vec3 from = tick.sweep(rung.origin, rung.origin - rung.outward * inward).end;

    tick.player.memory.ladder.held = rung.outward;
    move_at(tick, from, speed * (climb * rise + 0.5F * glm::dot(keys.both(), across) * across));
    if (climb > 0.0F) {
        step_off_top(tick, rung, speed * climb);
    }
}

void jump_off(Tick& tick, const LadderContact& rung) {
    constexpr float push_off = 200.0F;
    move_at(tick, rung.origin, push_off * rung.outward + 0.5F * tick.settings.jump.speed * upward);
    let_go(tick, rung);
    tick.player.memory.jump_armed = false;
    tick.events.jumped = true;
}

}  // namespace

bool climb_ladder(Tick& tick) {
    Player& player = tick.player;
    detail::LadderMemory& memory = player.memory.ladder;
    const glm::vec3 held = std::exchange(memory.held, zero_vector);
    memory.rest = std::max(0.0F, memory.rest - tick.dt);
    memory.left = memory.rest > 0.0F ? memory.left : zero_vector;

    const KeyDirections keys = key_directions(tick.command);
    const glm::vec3 heading = held != zero_vector ? -held : unit(keys.both());
    if (heading == zero_vector || !tick.may_climb()) {
        return false;
    }
    const std::optional<LadderContact> rung = find_ladder_contact(tick, heading);
    if (!rung || !may_grab(tick, *rung, heading)) {
        return false;
    }
    const float climb = climb_of(tick.command, keys, rung->outward);
    if (climb <= 0.0F && tick.can_stand_on(tick.sweep_up(player.origin, -0.25F).normal)) {
        return false;
    }

    player.memory.coyote = 0.0F;
    player.memory.air_jumps = 0;
    player.memory.jump_armed = player.memory.jump_armed || !tick.command.jump;
    if (held != zero_vector && tick.command.jump && !player.memory.jump_held) {
        jump_off(tick, *rung);
    } else {
        climb_along(tick, *rung, keys, climb);
    }
    measure_water(tick, Waist::middle_of_box);
    return true;
}

void catch_ladder(Tick& tick, glm::vec3 start) {
    Player& player = tick.player;
    if (tick.events.jumped || tick.command.forward >= 0.0F || !tick.may_climb()) {
        return;
    }
    // Quake counts a player as on the ground for a tick after the edge, so test the ground here.
    const Hit below = tick.sweep_up(player.origin, -1.0F);
    if (player.on_ground && below.fraction < 1.0F) {
        return;
    }
    const glm::vec3 back = -unit(key_directions(tick.command).both());
    const float reach = arm_length + 2.0F * horizontal_length(player.velocity) * tick.dt;
    const std::optional<LadderContact> rung =
        tick.environment.ladder.outward != zero_vector
            ? ladder_behind(tick, start, below.end)
            : probe_ladder(tick, below.end, back * (reach / grabbing_cone), reach);
    if (rung && glm::dot(back, -rung->outward) >= grabbing_cone) {
        player.origin = rung->origin;
        player.velocity = zero_vector;
        player.on_ground = false;
        player.memory.ladder = {.held = rung->outward};
    }
}

}  // namespace strafelab
