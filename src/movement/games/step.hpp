#pragma once

#include "collision/scene.hpp"
#include "movement/rules/environment.hpp"

#include <strafelab/movement.hpp>

namespace strafelab {

/// The public `step`, among bodies.
Events step(Player& player, const Command& command, const Settings& settings,
            const CollisionScene& scene, const Environment& environment);

}  // namespace strafelab
