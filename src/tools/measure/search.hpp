#pragma once

#include "config/tuning.hpp"
#include "tools/measure/measure.hpp"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace strafelab {

struct Goal {
    Figure figure = Figure::top_speed;
    float value = 0.0F;
};

/// Whether a figure is within 1% of a value.
[[nodiscard]] bool is_near(std::optional<float> figure, float value);

struct Found {
    Tuning tuning;                              ///< The nearest that was found.
    std::vector<std::optional<float>> reached;  ///< For each goal.
    bool met = false;                           ///< Every figure is near its goal.
};

/// Varies the named cvars to meet the goals. Throws `Error` for one that cannot be varied.
[[nodiscard]] Found search_cvars(const Tuning& start, std::span<const Goal> goals,
                                 const std::vector<std::string>& names);

using Point = std::vector<double>;

/// Nelder and Mead's downhill simplex, which needs no derivatives: figures that are counted in
/// ticks have none. Returns the best point found from a simplex of the given `size` at `start`.
[[nodiscard]] Point minimise(const std::function<double(const Point&)>& cost, const Point& start,
                             double size);

}  // namespace strafelab
