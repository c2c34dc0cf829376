#pragma once

// Best laps as they are saved.

#include "lab/open_map.hpp"
#include "run/run.hpp"

#include <optional>
#include <span>

namespace strafelab {

/// Throws `Error` unless the file is a run with a time and the player's places.
[[nodiscard]] Run read_lap(const std::filesystem::path& file);

/// The fastest of the laps that take less than `seconds`, and play on `map` as they did on the map
/// that they were run on. Files that hold no lap are passed over.
[[nodiscard]] std::optional<Run> fastest_that_replays(std::span<const std::filesystem::path> files,
                                                      const OpenMap& map, double seconds);

}  // namespace strafelab
