#pragma once

#include "game/game.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"

#include <cmath>

namespace strafelab::test {

/// A play-through of a map that is given as text.
struct Play {
    explicit Play(const std::string& map, const char* preset_name = "default")
        : level(level_of(map)), tuning(tuning_of(preset_name)),
          state(starting_state(level, tuning.settings)) {}

    Happenings tick(const Command& command = {}, bool fire = false) {
        return play_tick(state, {command, fire}, tuning, level);
    }

    /// Returns in how many of the ticks `counted` was set.
    int hold(const Command& command, float seconds,
             bool Happenings::*counted = &Happenings::fired) {
        int count = 0;
        for (long left = std::lround(seconds / tick_length(tuning.settings)); left > 0; --left) {
            count += tick(command).*counted ? 1 : 0;
        }
        return count;
    }

    [[nodiscard]] glm::vec3 origin() const { return state.player.origin; }

    Level level;
    Tuning tuning;
    GameState state;
};

}  // namespace strafelab::test
