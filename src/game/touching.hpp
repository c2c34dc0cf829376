#pragma once

#include "game/context.hpp"

namespace strafelab {

/// Sets off the zones that the player touched on the way from `from`, and brings back a player who
/// has fallen out of the world.
void touch_zones(TickContext& context, glm::vec3 from, const Command& command);

}  // namespace strafelab
