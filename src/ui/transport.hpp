#pragma once

#include "lab/lab.hpp"
#include "ui/theme.hpp"

namespace strafelab {

/// The bar that pauses, seeks and takes over a replay, along the bottom from `left`.
/// Returns its height.
float draw_transport(Lab& lab, const Theme& theme, float left);

}  // namespace strafelab
