#pragma once

// Putting the player somewhere, and never in solid.

#include "game/context.hpp"

namespace strafelab {

/// Moves a player who is in solid to the nearest free spot.
void free_player(TickContext& context);

/// Puts the player at a spot, at rest.
void place_player(TickContext& context, const Spot& spot);

/// The same, at the spawn point in use.
void respawn(TickContext& context);

/// The same, at the last checkpoint passed or else at the course's start or the spawn point.
void return_to_course(TickContext& context);

/// After a deadly fall: to the course if the clock is running, and else to the spawn point.
void recover_player(TickContext& context);

}  // namespace strafelab
