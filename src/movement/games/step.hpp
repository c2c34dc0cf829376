#pragma once

#include "collision/scene.hpp"
#include "movement/rules/environment.hpp"

#include <strafelab/movement.hpp>

namespace strafelab {

/// The public `step`, among bodies.
Events step(Player& player, const Command& command, const Settings& settings,
            const CollisionScene& scene, const Environment& environment);

/// Starts Quake III's timer as a blast does, unless it is running. Other models have none.
void start_knockback_timer(Player& player, int milliseconds);

}  // namespace strafelab
