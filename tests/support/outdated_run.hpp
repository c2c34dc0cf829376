#pragma once

#include "run/playback.hpp"

namespace strafelab::test {

/// Runs forward for 1,200 ticks, with results from a lower speed than its cvars give.
inline Run outdated_run(const Level& level) {
    Run run = parse_run("# set sv_maxspeed 200\nforward\n", "a.csv");
    run.rows.assign(1200, {{{.forward = 1.0F}}});
    simulate(run, level);
    run.directives.clear();
    return run;
}

}  // namespace strafelab::test
