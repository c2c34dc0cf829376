#pragma once

#include "config/preferences.hpp"
#include "tools/measure/search.hpp"

namespace strafelab {

/// Reads `FIGURE=VALUE`. The value may have a unit, as in `6m` or `100 ms`. Throws `Error`.
[[nodiscard]] Goal parse_goal(std::string_view text,
                              float metres_per_unit = Preferences{}.metres_per_unit);

struct Fit {
    Tuning tuning;     ///< The nearest that was found.
    bool met = false;  ///< Every figure is within 1% of its goal or, for a time, its nearest tick.
    std::vector<std::string> report;  ///< A line for each goal, and each other figure that moved.
};

/// Searches the cvars named in `vary` for the figures wanted. With none named it takes the usual
/// ones, and then others to put back the figures that were not asked for. Throws `Error` for a
/// cvar that cannot be varied.
[[nodiscard]] Fit fit(const Tuning& start, std::span<const Goal> goals,
                      const std::vector<std::string>& vary);

}  // namespace strafelab
