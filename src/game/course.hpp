#pragma once

// The clock of a race.

#include "game/context.hpp"

namespace strafelab {

/// Adds this tick to a clock that is running, or starts one that waits for the first move.
void run_clock(TickContext& context, const Input& input);

/// Starts a clock that waits for the start to be left. This tick's zones must have been touched.
void start_clock_on_leaving(TickContext& context);

}  // namespace strafelab
