#pragma once

#include "run/track.hpp"

#include <string>

namespace strafelab {

/// A moment of a track that is worth watching.
struct Highlight {
    double time = 0.0;  ///< When it begins.
    std::string text;
};

/// The three fastest stretches of two seconds, and then the three jumps that gained most speed.
[[nodiscard]] std::vector<Highlight> highlights_of(const Track& track);

}  // namespace strafelab
