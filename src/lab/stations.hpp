#pragma once

// A station is a sign and the ground that goes with it. A map marks no bounds, so they are judged.

#include "level/level.hpp"

namespace strafelab {

/// The nearest sign within reach that offers settings; null if there is none.
[[nodiscard]] const Sign* offer_at(const Level& level, glm::vec3 place);

/// Whether a player at `place` is at another station, or far from the sign's. One who `was_placed`
/// there is following no lane that begins at the sign, and so need not be as far.
[[nodiscard]] bool has_left_station(const Sign& sign, const Level& level, glm::vec3 place,
                                    bool was_placed);

}  // namespace strafelab
