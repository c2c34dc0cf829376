#pragma once

// Says in words what keeps a search from a goal.

#include "tools/solve/explorer.hpp"

#include <string>

namespace strafelab {

/// Such as "-480,0,24", which `--from` and `--to` take.
[[nodiscard]] std::string point_text(glm::vec3 point);

/// Such as "item_armor1 at 16,0,24 (line 80)".
[[nodiscard]] std::string landmark_text(const Landmark& mark);

/// Such as "the door at line 412", or "the silver key at line 9".
[[nodiscard]] std::string entity_text(EntityId id, const Level& level);

/// Such as "the door at line 412 needs the silver key, which was not reached". It goes on to say
/// why that was not, for a few steps.
[[nodiscard]] std::string why_not_reached(const Landmark& mark, const Explorer& explorer);

[[nodiscard]] std::string leak_text(const Leak& leak);

}  // namespace strafelab
