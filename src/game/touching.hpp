#pragma once

#include "game/state.hpp"

namespace strafelab {

/// Fires the triggers that the player touched on the way from `from`, runs the course's clock, and
/// brings back a player who has fallen out of the world.
void touch_triggers(GameState& state, glm::vec3 from, const Settings& settings, const Level& level,
                    Happenings& happenings);

}  // namespace strafelab
