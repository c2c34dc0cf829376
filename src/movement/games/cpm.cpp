// Challenge ProMode: Quake III with air control, double jumps and ramp jumps.

#include "movement/games/quake3.hpp"

namespace strafelab {
namespace cpm {
namespace {

using Memory = detail::CpmMemory;

void pass_time(Tick& tick) {
    int& left = tick.own<Memory>().double_jump;
    left = std::max(0, left - tick_milliseconds(tick.settings));
}

void play(Tick& tick) {
    const Settings& settings = tick.settings;
    const Settings::Arena& arena = settings.arena;
    auto& memory = tick.own<Memory>();
    pass_time(tick);
    const bool is_soon = memory.double_jump > 0;
    const int window = quake3::double_jump_window(settings);
    // Stepping on the way up lands early, which leaves time for the second jump.
    const float highest_jump = settings.jump.speed + arena.double_jump;
    // A landing leaves a trace of upward speed, unless it is rounded away. Added to the next jump,
    // it would end that in an overbounce that never stops.
    const bool is_rising = settings.variants.round_velocity || tick.player.velocity.z >= 1.0F;

    quake3::play(tick,
                 {.timers = memory.timers,
                  .jump = {.bonus = is_soon ? arena.double_jump : 0.0F, .adds_to_rise = is_rising},
                  .step = {.fastest_rise = is_soon ? highest_jump : 0.0F,
                           .fastest_take_off = window > 0 ? highest_jump : 0.0F},
                  .slick = {.keeps_ground_rate = true},
                  .air_control = AirControl{.side_speed = settings.air.max_speed,
                                            .side_rate = arena.strafe_accelerate,
                                            .stop_rate = arena.stop_accelerate,
                                            .bend = arena.air_control}});
    if (tick.events.jumped) {
        memory.double_jump = window;
    }
}

}  // namespace
}  // namespace cpm

constinit const GameRow cpm_row = quake3::row<cpm::Memory>(
    "cpm", cpm::play, rule::air_cap | rule::air_control | rule::double_jump | rule::rounding,
    cpm::pass_time);

}  // namespace strafelab
