#pragma once

#include "game/state.hpp"

namespace strafelab {

/// Moves every door and lift for one tick, carrying or pushing the player. One that would crush
/// the player turns back instead.
void run_movers(GameState& state, const Settings& settings, const Level& level);

}  // namespace strafelab
