#pragma once

#include "level/level.hpp"

#include <vector>

namespace strafelab {

/// From a button, trigger or relay to something that it acts on, as they stand at the start.
struct TargetLine {
    enum class Kind { fires, removes, teleports };

    Kind kind = Kind::fires;
    glm::vec3 from{0.0F};
    glm::vec3 to{0.0F};
};

/// What has no place of its own, such as one of Source's outputs, is passed through.
[[nodiscard]] std::vector<TargetLine> target_lines(const Level& level);

}  // namespace strafelab
