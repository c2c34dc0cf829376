#pragma once

#include "game/works.hpp"

namespace strafelab {

/// Sets off the zones that the player touched on the way from `from`, and brings back a player who
/// has fallen out of the world.
void touch_zones(Works& works, glm::vec3 from, const Command& command);

}  // namespace strafelab
