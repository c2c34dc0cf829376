#pragma once

#include "game/game.hpp"
#include "run/run.hpp"

namespace strafelab {

/// Records a play-through as it happens, so that it replays bit for bit.
class RunBuilder {
public:
    /// Begins at `snapshot`, which need not be the level's start.
    RunBuilder(const std::optional<std::filesystem::path>& map, const Level& level,
               const Snapshot& snapshot, const Tuning& tuning);

    // Each takes the tuning that was in force, and notes any change to it.
    void add_tick(const Input& input, const Snapshot& after, const Tuning& tuning);
    void add_action(Action action, const Tuning& tuning);
    void add_state(const Snapshot& snapshot, const Level& level, const Tuning& tuning);

    [[nodiscard]] const Run& run() const { return run_; }

private:
    void note(const Tuning& tuning);

    Run run_;
    Tuning tuning_;
};

}  // namespace strafelab
