#pragma once

// How a good player strafes in a tuning, put into words. Here and in all of `teach`, text
// names a key by its command in brackets, such as [+forward].

#include "tools/bot/steering.hpp"

#include <string>

namespace strafelab {

/// Degrees a second that a person can keep up through a jump.
constexpr float calm_turn_rate = 200.0F;

[[nodiscard]] bool gains_in_air(const Technique& technique);

/// A sentence or two on what to hold and let go of in the air.
[[nodiscard]] std::string strafing_words(const Technique& technique);

/// The same for jumping on landing.
[[nodiscard]] std::string hopping_words(const Technique& technique, const Settings& settings);

/// What this player should change now, in a few words. Empty if the keys are right and the best
/// view is within `spread` degrees.
[[nodiscard]] std::string strafing_hint(const Player& player, const Command& command,
                                        bool is_hopping, float spread, const Technique& technique,
                                        const Settings& settings);

}  // namespace strafelab
