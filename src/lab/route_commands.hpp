#pragma once

// The console's commands for the solver. They throw `Error`.

#include "cvars/script.hpp"

namespace strafelab {

class Lab;

void do_route(Lab& lab, const Words& words);
void do_race_route(Lab& lab, const Words& words);
void do_watch_route(Lab& lab, const Words& words);
void do_save_route(Lab& lab, const Words& words);

}  // namespace strafelab
