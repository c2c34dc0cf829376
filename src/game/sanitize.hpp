#pragma once

// States that come from a file, or from another level.

#include "game/game_scene.hpp"

namespace strafelab {

/// Makes a state that was put together from outside fit for playing: each of its numbers is in
/// range, and its think queue is in order. A state that was really played stays as it is.
void sanitize(GameState& state, const Level& level);

/// Carries a game over to a changed version of its level. An entity that is still there, and moves
/// as it did, goes on; any other starts afresh. A player who is now in solid is freed.
[[nodiscard]] GameState carried_over(const GameState& state, const Level& from, const Level& to,
                                     const Settings& settings, SceneCache& cache_of_new);

}  // namespace strafelab
