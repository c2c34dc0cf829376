#pragma once

#include "lab/lab.hpp"
#include "ui/canvas.hpp"

namespace strafelab {

/// The lesson's card, in the school.
void draw_lesson(const Lab& lab, const Canvas& canvas);

/// The strafe guide and the last jump's figures, if they are on or the lesson has them.
void draw_coaching(const Lab& lab, const Canvas& canvas);

}  // namespace strafelab
