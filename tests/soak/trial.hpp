#pragma once

#include <cstdint>
#include <string>

namespace strafelab::test {

struct TrialResult {
    std::uint64_t ticks = 0;
    std::string fault;  ///< Empty if every property held.
};

/// Plays random commands with random cvars in a random world, and checks each tick.
TrialResult random_trial(std::uint32_t seed);

/// The same with whole ticks, in a random map of moving bodies.
TrialResult random_machine_trial(std::uint32_t seed);

/// The same with a public `Scene` of players, crates and movers.
TrialResult random_scene_trial(std::uint32_t seed);

}  // namespace strafelab::test
