#pragma once

#include "lab/session/playthrough.hpp"

#include <optional>
#include <string>
#include <vector>

namespace strafelab {

/// How a jump from here, or the flight under way, would end.
struct Landing {
    std::vector<glm::vec3> path;  ///< Of the feet.
    bool assumes_run_up = false;  ///< The player stands still, so this is for top speed.
    bool lands = false;
    bool clears_gap = false;
    std::optional<float> short_by{};  ///< It meets a ledge this far below the top, and stays below.
};

/// A player who stands still is taken to run at top speed toward `yaw`.
[[nodiscard]] Landing landing_of(const Playthrough& game, float yaw, const Settings& settings);

[[nodiscard]] std::string landing_text(const Landing& landing);

}  // namespace strafelab
