#pragma once

// The stepping and swimming moves that QuakeWorld, Half-Life and Source share. `slid(from)` is the
// game's slide of the player's velocity from that origin.

#include "movement/rules/walls.hpp"

#include <cassert>

namespace strafelab {

/// The end of a sweep, in the games where one that starts in solid does not move.
[[nodiscard]] inline glm::vec3 end_of(const Hit& hit, glm::vec3 from) {
    return hit.starts_solid ? from : hit.end;
}

/// Slides along the ground or, if that gets farther, over a step of up to `height`. Returns the
/// normal of the floor that was stepped onto, or zero.
template <class Slid>
glm::vec3 slide_or_step(Tick& tick, float height, Slid slid) {
    const glm::vec3 origin = tick.player.origin;
    const Move low = slid(origin);
    if (low.touched.size() == 0) {
        keep_move(tick, low, tick.player.velocity);
        return zero_vector;
    }
    Move high = slid(end_of(tick.sweep_up(origin, height), origin));
    const Hit drop = tick.sweep_up(high.origin, -height);
    high.origin = end_of(drop, high.origin);
    high.velocity.z = low.velocity.z;
    report_step(high, low);
    const glm::vec3 low_way = horizontal(low.origin - origin);
    const glm::vec3 high_way = horizontal(high.origin - origin);
    const bool high_wins =
        is_floor(drop.normal) && glm::dot(low_way, low_way) <= glm::dot(high_way, high_way);
    keep_move(tick, high_wins ? high : low, tick.player.velocity);
    return high_wins ? drop.normal : zero_vector;
}

/// A swimmer is lowered onto the destination from above; the way there is not checked.
template <class Slid>
void swim_onward(Tick& tick, Slid slid) {
    const Player& player = tick.player;
    const glm::vec3 goal = player.origin + tick.dt * player.velocity;
    const Hit lowered = tick.sweep(goal + (tick.settings.ground.step_height + 1.0F) * upward, goal);
    keep_move(tick, lowered.starts_solid ? slid(player.origin) : Move{lowered.end, player.velocity},
              player.velocity);
}

/// Calls `walk()` with a velocity that follows a slick slope downhill. Otherwise the player would
/// keep leaving the slope, and it could not pull them.
template <class Walk>
void walk_on_ice(Tick& tick, Walk walk) {
    assert(tick.on_slick_floor());
    glm::vec3& velocity = tick.player.velocity;
    const glm::vec3 floor = tick.player.memory.floor;
    velocity.z = std::min(0.0F, -glm::dot(horizontal(velocity), floor) / floor.z);
    walk();
    velocity.z = std::max(velocity.z, 0.0F);
}

/// Splits a tick that is longer than 50 ms into halves, as often as it takes.
template <class PlayPart>
void play_in_parts(Tick& tick, PlayPart play_part) {
    constexpr float longest = 0.05F;
    int parts = 1;
    for (; tick.dt > longest; parts *= 2) {
        const int milliseconds = tick_milliseconds(tick.settings) / (2 * parts);
        tick.dt = static_cast<float>(milliseconds) / 1000.0F;
    }
    for (int part = 0; part < parts; ++part) {
        tick.carried = tick.player.velocity;
        play_part();
        tick.last_floor = tick.player.memory.floor;
    }
}

}  // namespace strafelab
