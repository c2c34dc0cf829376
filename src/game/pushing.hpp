#pragma once

// A level's movers against the player.

#include "game/context.hpp"
#include "movement/games/movers.hpp"

namespace strafelab {

/// Lets the movers near the player take this tick's move, carrying or shoving. One that the player
/// cannot give way to stays where it was. `ride` becomes the body that has carried the player.
void move_bodies(TickContext& context, Ride& ride);

/// Moves the player as far as the world allows, by what `velocity` covers in this tick.
void carry_player(TickContext& context, glm::vec3 velocity);

/// Whether the player would be inside a body that had this pose.
[[nodiscard]] bool is_in_the_way(const TickContext& context, BodyId body, const Pose& pose);

}  // namespace strafelab
