#pragma once

// A snapshot as the `KEY=VALUE` words of a run file's `state` line. The keys are a saved format.

#include "run/snapshot.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

/// The position, and every other key that differs from the level's `start`.
[[nodiscard]] std::string state_text(const Snapshot& snapshot, const GameState& start,
                                     const Level& level);

/// Missing keys are as in `start`. Throws `Error` for an unknown key or a bad value. The keys of an
/// entity that the level lacks are skipped, with a warning.
[[nodiscard]] Snapshot parse_state(std::string_view text, const GameState& start,
                                   const Level& level, std::vector<std::string>& warnings);

}  // namespace strafelab
