#pragma once

#include "lab/lab.hpp"
#include "ui/theme.hpp"

namespace strafelab {

/// The bar that pauses, seeks and takes over a replay, along the bottom.
void draw_transport(Lab& lab, const Theme& theme, Layout& layout);

}  // namespace strafelab
