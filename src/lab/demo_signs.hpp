#pragma once

#include "level/level.hpp"
#include "tools/bot/technique.hpp"

namespace strafelab {

/// The demo level's signs, with the messages that depend on the tuning or the keys worded for
/// them. Keys are named as in `teach`. They are not in the map, whose hash saved runs hold.
[[nodiscard]] std::vector<Sign> demo_signs(const Level& demo, const Technique& technique,
                                           const Settings& settings);

}  // namespace strafelab
