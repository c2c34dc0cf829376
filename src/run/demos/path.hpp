#pragma once

// A part of a demo as the rest of the program takes it.

#include "run/demos/demo.hpp"
#include "run/timeline.hpp"

namespace strafelab {

/// Where the demo has no commands but a velocity, the keys are guessed. Where it does not say when
/// the player is on the ground, the level does.
[[nodiscard]] Timeline timeline_of(const Demo& demo, const DemoPart& part,
                                   std::shared_ptr<const Level> level);

/// A row for each frame, with what the demo stores as its results. `map` is the map's file.
[[nodiscard]] Run run_of(const Demo& demo, const DemoPart& part, const std::filesystem::path& map);

}  // namespace strafelab
