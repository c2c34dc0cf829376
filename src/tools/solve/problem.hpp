#pragma once

#include "config/skill.hpp"
#include "game/state.hpp"
#include "game/tuning.hpp"

#include <memory>

namespace strafelab {

constexpr std::size_t usual_memory_mib = 512;

/// What a search starts from: the level, tuning, skill and seed. The same problem gives the same
/// answer after the same number of steps.
struct Problem {
    std::shared_ptr<const Level> level;
    Tuning tuning;
    GameState start;
    Skill skill = Skill::strafe;
    std::uint64_t seed = 1;
    std::size_t memory_mib = usual_memory_mib;  ///< The limit on a search's memory.
    std::size_t jobs_in_step = 128;  ///< With fewer, a step is shorter but threads wait more.
};

}  // namespace strafelab
