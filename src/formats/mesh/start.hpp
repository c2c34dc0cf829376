#pragma once

// Where a player can start among triangles.

#include <strafelab/world.hpp>

#include <optional>
#include <span>

namespace strafelab {

[[nodiscard]] bool has_ground_below(const World& world, glm::vec3 feet);

/// A place for the feet on the lowest open floor, near the middle of a level. `points`
/// are the world's triangles, three for each.
[[nodiscard]] std::optional<glm::vec3> find_footing(const World& world,
                                                    std::span<const glm::vec3> points);

}  // namespace strafelab
