#pragma once

// What would happen next, found by stepping copies of the player.

#include <strafelab/movement.hpp>

#include <vector>

namespace strafelab {

/// The path of the feet until they land. On the ground, it assumes a jump now.
[[nodiscard]] std::vector<glm::vec3>
predict_arc(Player player, Command command, const Settings& settings, const Collider& collider);

struct StrafeGain {
    float turn = 0.0F;  ///< Degrees to the left of the present view.
    float gain = 0.0F;  ///< Units/s of horizontal speed that one tick facing that way would add.
};

/// For each half degree within `spread` of the view, with the keys of `command` held.
[[nodiscard]] std::vector<StrafeGain> strafe_gains(const Player& player, Command command,
                                                   const Settings& settings,
                                                   const Collider& collider, int spread);

}  // namespace strafelab
