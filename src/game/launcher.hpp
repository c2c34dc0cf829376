#pragma once

#include "game/context.hpp"

namespace strafelab {

/// Seconds after which a rocket that has hit nothing is gone.
constexpr float rocket_life = 5.0F;

/// Fires if asked and ready, and flies every rocket for one tick.
void run_launcher(TickContext& context, const Input& input, const Blast& blast);

}  // namespace strafelab
