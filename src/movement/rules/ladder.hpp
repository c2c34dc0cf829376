#pragma once

// Our own ladders, for the games that had none.

#include "movement/rules/tick.hpp"

namespace strafelab {

/// Seconds for which a ladder that was left cannot be grabbed.
constexpr float ladder_rest = 0.3F;

/// A quick test: false if no ladder can affect this tick.
[[nodiscard]] inline bool is_near_ladder(const Tick& tick) {
    const detail::LadderMemory& memory = tick.player.memory.ladder;
    return tick.tracer.may_have_ladder() || !is_zero(tick.environment.ladder.outward) ||
           !is_zero(memory.held) || memory.rest > 0.0F;
}

/// Plays the tick if the player holds or grabs a ladder. Otherwise returns false.
bool climb_ladder(Tick& tick);

/// For a player who was on the ground at `start` before the tick: grabs a ladder whose top the
/// player has just walked off backward.
void catch_ladder(Tick& tick, glm::vec3 start);

}  // namespace strafelab
