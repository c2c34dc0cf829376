#pragma once

#include <strafelab/detail/memory.hpp>

#include <algorithm>

namespace strafelab {

// The water-jump and landing timers of Quake II and III, which each game counts in its own unit.

[[nodiscard]] inline bool timer_runs(const detail::MoveMemory& memory) {
    return memory.water_jump > 0.0F || memory.landing > 0.0F;
}

inline void count_down(detail::MoveMemory& memory, int counts) {
    memory.water_jump = std::max(0.0F, memory.water_jump - static_cast<float>(counts));
    memory.landing = std::max(0.0F, memory.landing - static_cast<float>(counts));
}

}  // namespace strafelab
