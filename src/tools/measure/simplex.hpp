#pragma once

#include <functional>
#include <vector>

namespace strafelab {

using Point = std::vector<double>;

/// Nelder and Mead's downhill simplex, which needs no derivatives: figures that are counted in
/// ticks have none. Returns the best point found from a simplex of the given `size` at `start`.
[[nodiscard]] Point minimise(const std::function<double(const Point&)>& cost, const Point& start,
                             double size);

}  // namespace strafelab
