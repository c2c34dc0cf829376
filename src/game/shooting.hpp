#pragma once

// The last steps of a tick: firing, and moving what is in flight. The player has either the lab's
// own launcher, or the Quake III weapons that the map gives.

#include "game/context.hpp"

namespace strafelab {

// In launcher.cpp.

/// Fires a rocket if the player asks for one.
void run_launcher(TickContext& context, const Input& input, const Blast& blast);
void move_lab_rocket(TickContext& context, Missile& rocket, const Blast& blast);

// In weapons.cpp.

/// Changes or fires the player's weapon, if they ask for that.
void run_weapons(TickContext& context, const Input& input);
/// Moves a missile of a map's weapon by that much time.
void move_missile(TickContext& context, Missile& missile, float seconds);

// In missiles.cpp.

/// A free place in the list. When `most` are in flight, the oldest makes way, and plasma first.
[[nodiscard]] Missile& new_missile(WorldState& state, std::size_t most);
void move_missiles(TickContext& context, const Blast& blast);

/// Shoots the entities that a burst reaches.
void shoot_around(TickContext& context, const Hit& burst, float reach);
/// A marker is not solid, so a missile shoots it in passing.
void shoot_markers(TickContext& context, glm::vec3 from, glm::vec3 to);

}  // namespace strafelab
