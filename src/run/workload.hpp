#pragma once

#include "run/run.hpp"

#include <vector>

namespace strafelab {

/// A run reduced to calls of the public `step`, for timing. Entities and rockets are left
/// out; where the run changes its cvars or moves the player, a new stretch begins.
struct Workload {
    struct Stretch {
        Settings settings;
        Player start;
        std::vector<Command> commands;
    };

    World world;
    std::vector<Stretch> stretches;
    std::size_t ticks = 0;
};

[[nodiscard]] Workload workload_of(const Run& run, const Level& level);

/// Returns the sum of the stretches' last origins, so that the work cannot be optimised away.
glm::vec3 play(const Workload& workload);

/// A run reduced to calls of `play_tick`, for timing. The level must outlive it.
class GameWorkload {
public:
    GameWorkload(const Run& run, const Level& level);

    /// Returns as `play` does.
    glm::vec3 play();

private:
    /// The rows between two `#` lines.
    struct Stretch {
        Tuning tuning;
        GameState start;
        std::vector<Input> inputs;
    };

    const Level* level_;
    SceneCache cache_;
    GameState state_;
    std::vector<Stretch> stretches_;
};

}  // namespace strafelab
