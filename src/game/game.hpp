#pragma once

// One play-through of a `Level`, with no window. The window, `sim` and the solver all run this.
//
// Everything that changes is in a flat `GameState`. `play_tick` takes the steps of steps.hpp in
// turn: movers push, entities think, the player moves, zones are touched, and missiles fly. The
// steps send events to each entity's `Behaviour`, and those are in entities/. With crates or
// several players, shared_tick.hpp takes the same steps for each. Each `cache` here
// must have been made for the level's bodies.

#include "game/events.hpp"
#include "game/game_scene.hpp"
#include "game/tuning.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace strafelab {

/// The player stands at the first spawn point.
[[nodiscard]] GameState starting_state(const Level& level, const Settings& settings,
                                       SceneCache& cache);

/// Plays one tick: movers, entities, the player, triggers and missiles. It allocates nothing.
GameEvents play_tick(GameState& state, const Input& input, const Tuning& tuning, const Level& level,
                     SceneCache& cache);

/// Whether the player has only the weapons that the map gives, and not the lab's launcher.
[[nodiscard]] inline bool uses_map_weapons(const Level& level, const Tuning& tuning) {
    return level.has_weapons && tuning.items;
}

/// Something that the player does between ticks.
enum class Action {
    respawn,
    next_spawn,
    noclip,
    restart,
    restart_stage,  ///< To the last checkpoint or stage. The clock runs on.
    next_track,     ///< To the start of the next bonus, or of the main course.
};

constexpr std::array<std::string_view, 6> action_names{"respawn", "next-spawn",    "noclip",
                                                       "restart", "restart-stage", "next-track"};

[[nodiscard]] std::optional<Action> action_named(std::string_view name);

GameEvents act(GameState& state, Action action, const Settings& settings, const Level& level,
               SceneCache& cache);

}  // namespace strafelab
