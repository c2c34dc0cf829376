#pragma once

// What the command line can run: `parse_options` picks one of these, and `main` calls it. Only
// `run_game` opens a window, a `GameWindow` on a `Lab`, and reads the user's saved settings.
// Each returns the exit status, and throws `Error` for bad input.

#include "app/options.hpp"

namespace strafelab {

int run_sim(const Options& options);
int run_verify(const Options& options);
int run_convert(const Options& options);
int run_bench(const Options& options);
int run_check(const Options& options);
int run_maps(const Options& options);
int run_measure(const Options& options);
int run_fit(const Options& options);
int run_cvars(const Options& options);
int run_export(const Options& options);

/// The default preset, or the one asked for, with `--exec` and `--set` applied.
Config config_from(const Overrides& overrides);

/// Opens the game.
int run_game(const Options& options);

/// How long `route` searches by default.
constexpr int route_seconds = 5;

int run_route(const Options& options);
int run_reach(const Options& options);

}  // namespace strafelab
