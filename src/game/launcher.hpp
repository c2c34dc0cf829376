#pragma once

#include "config/tuning.hpp"
#include "game/state.hpp"

namespace strafelab {

/// Seconds after which a rocket that has hit nothing is gone.
constexpr float rocket_life = 5.0F;

/// Fires if asked and ready, and flies every rocket for one tick.
void run_launcher(GameState& state, const Input& input, const Tuning& tuning, const Level& level,
                  Happenings& happenings);

}  // namespace strafelab
