#pragma once

#include <strafelab/collider.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

/// A box that a timer adds to a map. run/zone_file.hpp reads and writes them.
struct TimerZone {
    std::string type;  ///< In lower case, such as `start`, `stage` or `end`.
    int track = 0;
    glm::vec3 low{0.0F};
    glm::vec3 high{0.0F};
    int data = 0;                 ///< A stage's number, or a start's speed limit.
    glm::vec3 destination{0.0F};  ///< Of a `teleport`: where the feet go.

    bool operator==(const TimerZone&) const = default;
};

/// Our own type of zone: a checkpoint that a lap must pass. A zone file has it as a `stage`.
constexpr std::string_view required_stage = "required-stage";

using TimerZones = std::vector<TimerZone>;

}  // namespace strafelab
