#pragma once

#include "game/game.hpp"

#include <strafelab/view.hpp>

namespace strafelab {

/// A game and the camera that follows it: all that a run's `state` line holds.
struct Moment {
    GameState game;
    View view{};
};

inline Happenings play_tick(Moment& moment, const Input& input, const Tuning& tuning,
                            const Level& level, SceneCache& cache) {
    const Happenings happenings = play_tick(moment.game, input, tuning, level, cache);
    if (happenings.placed_facing) {
        moment.view.memory.step_lag = 0.0F;
    }
    follow(moment.view, moment.game.player, happenings.moves, tuning.settings);
    return happenings;
}

inline Happenings act(Moment& moment, Action action, const Settings& settings, const Level& level,
                      SceneCache& cache) {
    const Happenings happenings = act(moment.game, action, settings, level, cache);
    if (happenings.placed_facing) {
        moment.view.memory.step_lag = 0.0F;
    }
    return happenings;
}

}  // namespace strafelab
