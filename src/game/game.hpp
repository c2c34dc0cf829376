#pragma once

// One play-through, with no window. The window and `sim` both run this.

#include "config/tuning.hpp"
#include "game/state.hpp"

#include <filesystem>
#include <optional>
#include <string_view>

namespace strafelab {

/// Loads a map or, without one, the demo level. Throws `Error`.
[[nodiscard]] Level open_level(const std::optional<std::filesystem::path>& map, Purpose purpose);

/// The player stands at the first spawn point.
[[nodiscard]] GameState starting_state(const Level& level, const Settings& settings);

/// Plays one tick: doors and lifts, the player, triggers, rockets and the camera.
Happenings play_tick(GameState& state, const Input& input, const Tuning& tuning,
                     const Level& level);

/// Something that the player does between ticks.
enum class Action { respawn, next_spawn, noclip, restart };

constexpr std::array<std::string_view, 4> action_names{"respawn", "next-spawn", "noclip",
                                                       "restart"};

[[nodiscard]] std::optional<Action> action_named(std::string_view name);

Happenings act(GameState& state, Action action, const Settings& settings, const Level& level);

/// Carries a player over to a changed version of the level, freeing one who is now in solid.
void move_to_level(GameState& state, const Settings& settings, const Level& level);

}  // namespace strafelab
