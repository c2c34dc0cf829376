#pragma once

#include "level/level.hpp"
#include "render/glyphs.hpp"
#include "render/vertex.hpp"

namespace strafelab {

/// Adds a sign's board and then its letters, centred on its origin. A sign without a message is a
/// bare label, as wide as the sign.
void add_sign(Triangles& triangles, const Sign& sign, const Glyphs& glyphs);

}  // namespace strafelab
