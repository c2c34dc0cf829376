#pragma once

// States that come from a file, or from another level.

#include "game/game_scene.hpp"

namespace strafelab {

/// Makes a state from a file safe to play: it puts each number in range, and rebuilds the think
/// queue. A state that was really played stays as it is.
void sanitize(GameState& state, const Level& level);

// Its two halves.
void sanitize_player(PlayerState& state, const Level& level);
void sanitize_world(WorldState& state, const Level& level);

/// Carries a game over to an edited version of its level. An entity that is still there and moves
/// as it did keeps its state; any other is reset. A player who is now in solid is freed.
[[nodiscard]] GameState carried_over(const GameState& state, const Level& from, const Level& to,
                                     const Settings& settings, SceneCache& cache_of_new);

}  // namespace strafelab
