#pragma once

#include "game/game.hpp"

#include <strafelab/view.hpp>

namespace strafelab {

/// A game and the camera that follows it: all that a run's `state` line holds.
struct Snapshot {
    GameState game;
    View view{};
};

inline GameEvents play_tick(Snapshot& snapshot, const Input& input, const Tuning& tuning,
                            const Level& level, SceneCache& cache) {
    const GameEvents events = play_tick(snapshot.game, input, tuning, level, cache);
    if (events.placed_facing) {
        snapshot.view.memory.step_lag = 0.0F;
    }
    follow(snapshot.view, snapshot.game.player, events.moves, tuning.settings);
    return events;
}

inline GameEvents act(Snapshot& snapshot, Action action, const Settings& settings,
                      const Level& level, SceneCache& cache) {
    const GameEvents events = act(snapshot.game, action, settings, level, cache);
    if (events.placed_facing) {
        snapshot.view.memory.step_lag = 0.0F;
    }
    return events;
}

}  // namespace strafelab
