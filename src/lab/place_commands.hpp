#pragma once

// The console's commands for places on the map. They throw `Error`.

#include "cvars/script.hpp"

namespace strafelab {

class Lab;

void do_viewpos(Lab& lab, const Words& words);
void do_setpos(Lab& lab, const Words& words);
void do_ruler(Lab& lab, const Words& words);

}  // namespace strafelab
