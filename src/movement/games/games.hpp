#pragma once

// How the parts of `movement` work together. `step` builds a `Tick`, and calls the `play` function
// in the model's `GameRow`. Each game's file in `games` puts the shared rules of `rules` in that
// game's order; a rule takes parameters, and never asks which game is calling. Rules trace only
// through the `Tick`. Before a tick, `move_bodies` lets moving bodies carry and push the player.
// After it, `view` turns the player's state into a camera.

#include <strafelab/movement.hpp>

#include <algorithm>
#include <array>
#include <string_view>

namespace strafelab {

struct Tick;

/// In milliseconds.
constexpr float longest_command = 250.0F;

/// A set of the rules that only some games have. Each has cvars, which the others ignore.
using RuleSet = unsigned;

namespace rule {
constexpr RuleSet friction = 1U << 0U;  ///< And acceleration toward a wish.
constexpr RuleSet edge_friction = 1U << 1U;
constexpr RuleSet crouching = 1U << 2U;
constexpr RuleSet crouch_speed = 1U << 3U;
constexpr RuleSet air_rate = 1U << 4U;
constexpr RuleSet air_cap = 1U << 5U;
constexpr RuleSet jump_buffer = 1U << 6U;
constexpr RuleSet water_rates = 1U << 7U;
constexpr RuleSet up_speed = 1U << 8U;
constexpr RuleSet thrust = 1U << 9U;
constexpr RuleSet slow_duck = 1U << 10U;
constexpr RuleSet slow_rise = 1U << 11U;
constexpr RuleSet ladder_jump = 1U << 12U;
constexpr RuleSet bunny_cap = 1U << 13U;
constexpr RuleSet dead_strafe = 1U << 14U;
constexpr RuleSet assists = 1U << 15U;
constexpr RuleSet air_control = 1U << 16U;  ///< And air rates that depend on the keys.
constexpr RuleSet double_jump = 1U << 17U;
constexpr RuleSet air_steps = 1U << 18U;
constexpr RuleSet forward_gain = 1U << 19U;
constexpr RuleSet rounding = 1U << 20U;
constexpr RuleSet server_fixes = 1U << 21U;
constexpr RuleSet stamina = 1U << 22U;
constexpr RuleSet early_duck = 1U << 23U;
constexpr RuleSet ramp_fix = 1U << 24U;
constexpr RuleSet ground_velocity = 1U << 25U;
}  // namespace rule

/// The cvars, separated by spaces, that most directly set how a game runs.
struct RunningCvars {
    std::string_view top_speed = "sv_maxspeed cl_forwardspeed";
    std::string_view start = "sv_accelerate";
    std::string_view stop = "sv_friction";
};

/// All that the rest of the program knows about a movement model. Its own file defines it.
struct GameRow {
    std::string_view name;
    void (*play)(Tick&) = nullptr;
    void (*pass_time)(Tick&) =
        nullptr;  ///< Advances its timers in a tick that our ladder rules play.
    detail::GameMemory (*fresh_memory)(const Player&) = nullptr;
    Margin margin = Margin::standard;
    RuleSet rules = 0;
    RunningCvars running{};
    float ground_reach = 1.0F;  ///< Units under the feet within which a floor may hold the player.
    float reach_below = 1.5F;   ///< Units under the feet that most ticks look at. Only for speed.
    bool whole_milliseconds = false;
    bool on_grid = false;          ///< Positions are multiples of 1/8.
    bool starts_on_floor = false;  ///< A start just above the floor is lowered onto it.
    bool has_own_ladders = false;
    bool solid_ladders = false;        ///< A `func_ladder` is a wall, and not a space.
    bool keeps_mover_speed = false;    ///< Leaving a lift or a train adds its velocity.
    bool lean_steers = false;          ///< The view's lean bends the path.
    bool is_quake3 = false;            ///< It plays Quake III's tick, with its timers and flight.
    bool brakes_after_moving = false;  ///< So the velocity understates the distance moved.

    [[nodiscard]] bool has(RuleSet wanted) const { return (rules & wanted) == wanted; }
};

template <class Memory>
[[nodiscard]] detail::GameMemory empty_memory(const Player& /*player*/) {
    return Memory{};
}

extern const GameRow standard_row, quake_row, quakeworld_row, quake2_row, quake3_row, doom_row,
    halflife_row, source_row, cpm_row, quakelive_row, css_row;

/// In the order of `Model`.
inline constexpr std::array game_rows{&standard_row, &quake_row,     &quakeworld_row, &quake2_row,
                                      &quake3_row,   &doom_row,      &halflife_row,   &source_row,
                                      &cpm_row,      &quakelive_row, &css_row};

[[nodiscard]] inline const GameRow& row_of(Model model) {
    return *game_rows[static_cast<std::size_t>(model)];
}

/// The settings under which a tick lasts as long as a command says, if it says so.
[[nodiscard]] inline Settings with_length_of(const Command& command, Settings settings) {
    if (command.milliseconds != 0.0F) {
        settings.tick_rate = 1000.0F / std::clamp(command.milliseconds, 1.0F, longest_command);
    }
    return settings;
}

/// The same command, of the usual length.
[[nodiscard]] inline Command with_usual_length(Command command) {
    command.milliseconds = 0.0F;
    return command;
}

[[nodiscard]] inline Margin margin_of(Model model) {
    return row_of(model).margin;
}

}  // namespace strafelab
