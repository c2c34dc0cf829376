#pragma once

// How the solver's work is shown: in the world, and over it.

#include "lab/lab.hpp"
#include "render/frame.hpp"
#include "ui/canvas.hpp"

namespace strafelab {

/// The survey's floors and the targets that it has not reached, and a route's goal.
void add_solver_props(RenderFrame& frame, const Lab& lab);

/// The survey's legend, and how the route stands.
void draw_solver_cards(const Lab& lab, const Canvas& canvas);

}  // namespace strafelab
