#pragma once

#include "base/fixed_list.hpp"
#include "collision/packed_brush.hpp"

#include <strafelab/world.hpp>

#include <glm/vec3.hpp>

namespace strafelab {

/// A ladder that is a volume which the player stands in, and not a solid wall.
struct LadderZone {
    glm::vec3 outward{0.0F};  ///< Horizontal; zero if the player is in none.
    float depth = 0.0F;       ///< Units from the front of the player's box to its back.
};

/// All the brushes of one such ladder.
struct LadderVolume {
    World shape;
    glm::vec3 centre{0.0F};  ///< Of their bounds.
};

/// The effects of the volumes that the player is in, for one tick.
struct Environment {
    float gravity = 1.0F;       ///< A factor.
    float grip = 1.0F;          ///< A factor on friction and acceleration.
    bool knocked_back = false;  ///< There is no friction, and the keys are as weak as in the air.
    bool long_jump = false;     ///< The player has Half-Life's long jump.
    bool flight = false;        ///< The player has Quake III's flight. Only its models read this.
    glm::vec3 current{0.0F};    ///< Units/s that are added to what the keys wish for.
    LadderZone ladder{};
    /// Those that the player touches, in the map's order.
    ScratchList<const LadderVolume*, 4> ladder_volumes;
};

}  // namespace strafelab
