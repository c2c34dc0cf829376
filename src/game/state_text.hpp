#pragma once

// A game state as the `KEY=VALUE` words of a run file's `state` line. The keys are a saved format.

#include "game/state.hpp"

#include <string>
#include <string_view>

namespace strafelab {

/// The position, and every other key that is not at its starting value.
[[nodiscard]] std::string state_text(GameState state, const Settings& settings, const Level& level);

/// Throws `Error` for an unknown key or a bad value.
[[nodiscard]] GameState parse_state(std::string_view text, const Settings& settings,
                                    const Level& level);

}  // namespace strafelab
