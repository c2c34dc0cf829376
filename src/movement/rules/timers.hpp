#pragma once

// The water-jump and landing timers of Quake II and III.

#include <strafelab/detail/memory.hpp>

#include <algorithm>

namespace strafelab {

template <int Unit>
[[nodiscard]] bool timer_runs(const detail::TimerMemory<Unit>& timers) {
    return timers.water_jump > 0 || timers.landing > 0;
}

/// A tick counts for its whole units, and for at least one.
template <int Unit>
void count_down(detail::TimerMemory<Unit>& timers, int milliseconds) {
    const int counts = std::max(1, milliseconds / Unit);
    timers.water_jump = std::max(0, timers.water_jump - counts);
    timers.landing = std::max(0, timers.landing - counts);
}

}  // namespace strafelab
