#pragma once

// The clock of a race.

#include "game/works.hpp"

namespace strafelab {

/// Adds this tick to a clock that is running, or starts one that waits for the first move.
void run_clock(Works& works, const Input& input);

/// Starts a clock that waits for the start to be left. This tick's zones must have been touched.
void start_clock_on_leaving(Works& works);

}  // namespace strafelab
