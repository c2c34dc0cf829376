#pragma once

#include "collision/free_spot.hpp"
#include "game/game.hpp"
#include "movement/games/games.hpp"
#include "support/map_text.hpp"

#include <strafelab/config.hpp>

#include <cmath>
#include <stdexcept>

namespace strafelab::test {

/// A play-through of a map that is given as text.
struct Play {
    explicit Play(const std::string& map, const char* preset_name = "default")
        : Play(level_of(map, Purpose::simulate), preset_name) {}
    explicit Play(Level built, const char* preset_name = "default")
        : level(std::move(built)), tuning{preset_name, preset(preset_name), {}},
          cache(level.bodies), state(starting_state(level, tuning.settings, cache)) {}

    GameEvents tick(const Command& command = {}, bool fire = false) {
        const GameEvents events = play_tick(state, {command, fire}, tuning, level, cache);
        if (events.message) {
            message = text_of(*events.message, level);
        }
        return events;
    }

    /// Returns in how many of the ticks `counted` was set.
    int hold(const Command& command, float seconds,
             bool GameEvents::*counted = &GameEvents::fired) {
        int count = 0;
        for (long left = std::lround(seconds / tick_length(tuning.settings)); left > 0; --left) {
            count += tick(command).*counted ? 1 : 0;
        }
        return count;
    }

    GameEvents perform(Action action) { return act(state, action, tuning.settings, level, cache); }

    /// The first machine whose name has this in it: its class, or `:` and its `targetname`.
    [[nodiscard]] EntityId id_of(std::string_view part) const {
        for (EntityId id = 0; id < level.entities.size(); ++id) {
            if (contains(level.entities[id].name, part)) {
                return id;
            }
        }
        throw std::invalid_argument{"no such machine: " + std::string{part}};
    }

    [[nodiscard]] GameScene scene() { return {level, state, cache, tuning.settings.model}; }
    [[nodiscard]] Pose pose_of(std::string_view part) {
        return scene().pose_of(level.entities[id_of(part)].body);
    }
    [[nodiscard]] glm::vec3 origin() const { return state.player.origin; }
    [[nodiscard]] bool is_in_solid() {
        return strafelab::is_in_solid(scene(), origin(),
                                      player_box(tuning.settings, state.player.crouched),
                                      margin_of(tuning.settings.model));
    }

    Level level;
    Tuning tuning;
    SceneCache cache;
    GameState state;
    std::string message;  ///< The map's last.
};

}  // namespace strafelab::test
