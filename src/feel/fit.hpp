#pragma once

#include "config/tuning.hpp"
#include "feel/measure.hpp"

#include <span>
#include <string>
#include <vector>

namespace strafelab {

struct Goal {
    Figure figure = Figure::top_speed;
    float value = 0.0F;
};

/// Reads `FIGURE=VALUE`. Throws `Error`.
[[nodiscard]] Goal parse_goal(std::string_view text);

/// The cvars that most directly set a figure.
[[nodiscard]] std::vector<std::string> usual_cvars(Figure figure, Model model);

struct Fit {
    Tuning tuning;                              ///< The nearest that was found.
    std::vector<std::optional<float>> reached;  ///< For each goal.
    bool met = false;                           ///< Every figure is within 1% of its goal.
};

/// Searches the cvars named in `vary`, or else the usual ones, for the figures wanted.
/// Throws `Error` for a cvar that cannot be varied.
[[nodiscard]] Fit fit(const Tuning& start, std::span<const Goal> goals,
                      std::vector<std::string> vary);

}  // namespace strafelab
