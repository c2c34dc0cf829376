#pragma once

// Putting the player somewhere, and never in solid.

#include "game/state.hpp"

namespace strafelab {

/// Moves a player who is in solid to the nearest free spot.
void free_player(GameState& state, const Settings& settings, const Level& level);

/// Puts the player at a spot, at rest. Returns the yaw to face.
float place_player(GameState& state, const Spot& spot, const Settings& settings,
                   const Level& level);

/// The same, at the spawn point in use.
float respawn(GameState& state, const Settings& settings, const Level& level);

/// The same, at the last checkpoint passed or else at the course's start or the spawn point.
float return_to_course(GameState& state, const Settings& settings, const Level& level);

/// Whether the player's box is in solid, as the model in use sees it.
[[nodiscard]] bool is_stuck(const Player& player, const Settings& settings,
                            const Collider& collider);

}  // namespace strafelab
