#pragma once

// Health, and what takes it: lava, slime and `trigger_hurt`. The rules are those of the map's game.

#include "game/context.hpp"

namespace strafelab {

constexpr float full_health = 100.0F;

[[nodiscard]] inline bool wears_suit(const GameState& state) {
    return state.time < state.health.suit_until;
}

/// Takes that many points of health, or gives them back if they are negative. Returns whether the
/// player has none left.
bool take_health(TickContext& context, float points);

/// The same for a `trigger_hurt`, which Quake III's battle suit halves.
bool strike_player(TickContext& context, float points);

/// When a harm that strikes now, and was due at `last_due`, may strike again.
[[nodiscard]] double next_strike(const TickContext& context, double last_due, float seconds);

/// Lets lava or slime strike, and respawns a player who has no health left.
void suffer_harm(TickContext& context);

}  // namespace strafelab
