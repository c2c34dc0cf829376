#pragma once

// The console's commands for spots, best times and a replay's camera. They throw `Error`.

#include "cvars/script.hpp"

namespace strafelab {

class Lab;

void do_save_spot(Lab& lab, const Words& words);
void do_load_spot(Lab& lab, const Words& words);
void do_earlier_spot(Lab& lab, const Words& words);
void do_times(Lab& lab, const Words& words);
void do_camera(Lab& lab, const Words& words);

}  // namespace strafelab
