#pragma once

// Quake III's tick, for the games that are built on it.

#include "movement/games/games.hpp"
#include "movement/rules/air_control.hpp"

#include <optional>

namespace strafelab::quake3 {

/// The parameters of one tick. The defaults are Quake III's.
struct Rules {
    struct Jump {
        float bonus = 0.0F;  ///< Units/s on top of `sv_jumpspeed`.
        bool allowed = true;
        bool adds_to_rise = false;
        bool off_air_steps = false;
    };

    struct Step {
        /// Rising faster than this, a player steps only from near a floor;
        float fastest_rise = 0.0F;
        float fastest_take_off = 0.0F;  ///< and the same in the tick of a jump.
        bool keeps_rise = false;
        float air_friction =
            0.0F;  ///< The share of horizontal speed that a step while rising costs.
    };

    /// Shares of `sv_maxspeed`.
    struct Water {
        float wading = 5.0F / 6.0F;
        float swimming = 0.5F;
    };

    struct Slick {
        bool keeps_ground_rate = false;
        bool pulls_only_downhill = false;
    };

    detail::Quake3Memory& timers;
    Jump jump{};
    Step step{};
    Water water{};
    Slick slick{};
    std::optional<AirControl> air_control{};
    float forward_gain = 0.0F;  ///< 1/s.
    bool overbounces = true;
    bool rounds_velocity = true;
};

void play(Tick& tick, const Rules& rules);

/// `sv_doublejump_time` in whole milliseconds.
[[nodiscard]] inline int double_jump_window(const Settings& settings) {
    return static_cast<int>(std::round(settings.arena.double_jump_time * 1000.0F));
}

/// The table row of a game that plays this tick, and has `more` rules.
template <class Memory>
[[nodiscard]] constexpr GameRow row(std::string_view name, void (*play_tick)(Tick&),
                                    RuleSet more = 0, void (*pass_time)(Tick&) = nullptr) {
    return {
        .name = name,
        .play = play_tick,
        .pass_time = pass_time,
        .fresh_memory = empty_memory<Memory>,
        .margin = Margin::quake3,
        .rules = rule::friction | rule::crouching | rule::air_rate | rule::water_rates |
                 rule::up_speed | more,
        .running = {.top_speed = "sv_maxspeed"},
        .whole_milliseconds = true,
        // Starts are often lifted a unit off the floor, and that fall would overbounce for seconds.
        .starts_on_floor = true,
        .is_quake3 = true,
    };
}

}  // namespace strafelab::quake3
