#pragma once

// Putting the player somewhere, and never in solid.

#include "game/works.hpp"

namespace strafelab {

/// Moves a player who is in solid to the nearest free spot.
void free_player(Works& works);

/// Puts the player at a spot, at rest.
void place_player(Works& works, const Spot& spot);

/// The same, at the spawn point in use.
void respawn(Works& works);

/// The same, at the last checkpoint passed or else at the course's start or the spawn point.
void return_to_course(Works& works);

/// After a deadly fall: to the course if the clock is running, and else to the spawn point.
void bring_back(Works& works);

}  // namespace strafelab
