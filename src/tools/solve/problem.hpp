#pragma once

#include "config/skill.hpp"
#include "game/state.hpp"
#include "game/tuning.hpp"

#include <memory>

namespace strafelab {

constexpr std::size_t usual_memory_mib = 512;

/// Who searches, and from where. The same problem, searched for as many steps, has the same answer.
struct Problem {
    std::shared_ptr<const Level> level;
    Tuning tuning;
    GameState start;
    Skill skill = Skill::strafe;
    std::uint64_t seed = 1;
    std::size_t memory_mib = usual_memory_mib;  ///< The most that a search keeps.
    std::size_t jobs_in_step = 128;  ///< With fewer, a step is shorter but threads wait more.
};

}  // namespace strafelab
