#pragma once

#include "run/run.hpp"
#include "tools/solve/problem.hpp"

namespace strafelab {

/// The header of a run with this level and tuning, which starts at rest at `from` or else at the
/// spawn point. Throws `Error` if `from` is in solid.
[[nodiscard]] Run opening_run(const std::optional<std::filesystem::path>& map, const Level& level,
                              const Tuning& tuning, std::optional<glm::vec3> from);

/// Plays the inputs, and returns a run with those rows and the results that `sim` gives.
[[nodiscard]] Run played_run(Run opening, std::span<const Input> inputs, const Level& level);

}  // namespace strafelab
