#pragma once

#include "config/tuning.hpp"
#include "level/level.hpp"

namespace strafelab {

// The settings that a sign offers. A map is a stranger's text: it may set movement cvars, and run
// nothing. These throw `Error` for an offer that is anything else.

[[nodiscard]] Tuning with_offer(Tuning tuning, const Sign& sign);

/// Puts the offered cvars back as they are in `before`. If that has them already, flips the
/// switches.
[[nodiscard]] Tuning without_offer(Tuning tuning, const Sign& sign, Tuning before);

}  // namespace strafelab
