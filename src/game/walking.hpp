#pragma once

#include "game/pushing.hpp"

namespace strafelab {

/// The player's own move for the tick, as the place and any ride allow it, and what that bumps.
void move_player(TickContext& context, const Command& command, const Ride& ride);

/// Flies where the view points, through anything.
void fly(Player& player, const Command& command, float dt);

}  // namespace strafelab
