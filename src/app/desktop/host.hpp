#pragma once

// Fits the process to the system that started it. Only Windows needs any of this.

#include "app/options.hpp"

namespace strafelab {

#ifdef _WIN32

/// Call it before anything is printed.
void prepare_output();

/// Call it before the game's window opens. It may make the window smaller.
void prepare_for_window(Options& options);

#else

inline void prepare_output() {}
inline void prepare_for_window(Options& /*options*/) {}

#endif

}  // namespace strafelab
