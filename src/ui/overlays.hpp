#pragma once

#include "lab/lab.hpp"
#include "run/track.hpp"
#include "ui/canvas.hpp"

namespace strafelab {

/// The keys held, the velocity and wish directions, and the coaching: those that are on.
void draw_overlays(const Lab& lab, const Canvas& canvas);

void draw_keys_held(HeldKeys held, const Bindings& bindings, const Canvas& canvas,
                    const WantedPlace& wish);

}  // namespace strafelab
