#pragma once

#include "collision/bodies.hpp"
#include "collision/triangles.hpp"

namespace strafelab {

/// Shows a sweep the triangles near its path, of a body in that pose. Each is placed as it is
/// needed, so a body of any size moves at no cost.
void show_posed(const Body& body, BodyId id, const Pose& pose, const Path& path,
                TriangleSweep& triangles);

}  // namespace strafelab
