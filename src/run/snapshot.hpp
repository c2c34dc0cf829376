#pragma once

#include "game/game.hpp"

#include <strafelab/view.hpp>

#include <string_view>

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
    if (input.command.milliseconds == 0.0F) {
        follow(snapshot.view, snapshot.game.player, events.moves, tuning.settings);
    } else {
        follow(snapshot.view, snapshot.game.player, events.moves,
               with_length_of(input.command, tuning.settings));
    }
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

/// Remembers that noclip or `setpos` was used. Either can give speed, height or an open door, so it
/// counts as a cheat until the player is put back at a spawn point or the start.
class CheatTracker {
public:
    /// Call after each tick and action.
    void follow(const GameState& state, const GameEvents& events) {
        const bool starts_over = events.placed_facing && !events.teleported &&
                                 state.course.phase != Course::Phase::running;
        if (state.noclip || starts_over) {
            cheat_ = state.noclip ? "noclip" : "";
        }
    }

    void note_setpos() { cheat_ = "setpos"; }

    [[nodiscard]] bool has_cheated() const { return !cheat_.empty(); }

    /// The name of the command that was last used.
    [[nodiscard]] std::string_view cheat() const { return cheat_; }

private:
    std::string_view cheat_;
};

}  // namespace strafelab
