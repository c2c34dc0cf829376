#pragma once

// The subcommands that ask where a player can get. As those of subcommands.hpp.

#include "app/options.hpp"

namespace strafelab {

// How long each searches, unless it is told.
constexpr int route_seconds = 5;
constexpr int reach_seconds = 10;

int run_route(const Options& options);
int run_reach(const Options& options);

}  // namespace strafelab
