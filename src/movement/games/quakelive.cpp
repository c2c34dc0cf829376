// Quake Live-style: Quake III without its rounding and overbounce, and with chain jumps, steps in
// the air and speed from the forward key alone.

#include "movement/games/quake3.hpp"

#include <limits>

namespace strafelab {
namespace quakelive {
namespace {

using Memory = detail::QuakeLiveMemory;

constexpr float any_rise = std::numeric_limits<float>::max();

/// The sooner a jump follows the last, the more it gains.
float chain_bonus(const Settings& settings, int since_jump) {
    const int window = quake3::double_jump_window(settings);
    return since_jump < window
               ? settings.arena.double_jump *
                     (1.0F - static_cast<float>(since_jump) / static_cast<float>(window))
               : 0.0F;
}

void pass_time(Tick& tick) {
    int& since = tick.own<Memory>().since_jump;
    since = std::min(since + tick_milliseconds(tick.settings), Memory::long_ago);
}

void play(Tick& tick) {
    const Settings& settings = tick.settings;
    auto& memory = tick.own<Memory>();
    pass_time(tick);
    const Settings::Variants& variants = settings.variants;
    const auto min_between_jumps = static_cast<int>(std::round(variants.jump_delay * 1000.0F));

    quake3::play(tick, {.timers = memory.timers,
                        .jump = {.bonus = chain_bonus(settings, memory.since_jump),
                                 .allowed = memory.since_jump >= min_between_jumps,
                                 .off_air_steps = true},
                        .step = {.fastest_rise = any_rise,
                                 .fastest_take_off = any_rise,
                                 .keeps_rise = true,
                                 .air_friction = settings.arena.air_step_friction},
                        .water = {.wading = variants.wade_scale, .swimming = variants.swim_scale},
                        // With no rounding to undo it, a plain fall would speed up on flat ice.
                        .slick = {.pulls_only_downhill = true},
                        .forward_gain = settings.arena.bunny_hop,
                        .overbounces = false,
                        .rounds_velocity = false});
    if (tick.events.jumped) {
        memory.since_jump = 0;
    }
}

}  // namespace
}  // namespace quakelive

constinit const GameRow quakelive_row = quake3::row<quakelive::Memory>(
    "quakelive", quakelive::play, rule::double_jump | rule::air_steps | rule::forward_gain,
    quakelive::pass_time);

}  // namespace strafelab
