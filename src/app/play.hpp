#pragma once

#include "app/options.hpp"

namespace strafelab {

/// Opens the game. Returns the exit status, and throws `Error` for bad input.
int run_game(const Options& options);

}  // namespace strafelab
