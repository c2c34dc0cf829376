#pragma once

// The console's commands for the school. They throw `Error`.

#include "cvars/script.hpp"

namespace strafelab {

class Lab;

void do_school(Lab& lab, const Words& words);
void do_demonstrate(Lab& lab, const Words& words);

}  // namespace strafelab
