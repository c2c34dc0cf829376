#pragma once

// Brushes from the triangles of a mesh file's entities. A brush has an inside and is quick to
// trace, and with one an entity acts exactly as it does in a .map.

#include "base/box.hpp"
#include "formats/common/map_data.hpp"

#include <span>

namespace strafelab {

[[nodiscard]] Box bounds_of_points(std::span<const glm::vec3> points);
[[nodiscard]] Box bounds_of_objects(std::span<const TrianglePoints> objects);

/// The groups of triangles that are joined by their corners.
[[nodiscard]] std::vector<TrianglePoints> connected_pieces(const TrianglePoints& triangles);

/// Whether the triangles of a closed shape face inward, as those of a room do.
[[nodiscard]] bool faces_inward(const TrianglePoints& triangles);

/// The solid that the triangles enclose. None unless they are closed, convex and have few faces.
[[nodiscard]] std::optional<Brush> convex_brush(const TrianglePoints& triangles);

/// Their convex hull or, if they have too many corners or it too many faces, their box. None if
/// they are flat.
[[nodiscard]] std::optional<Brush> enclosing_brush(const TrianglePoints& triangles);

/// A box that is made at least a unit thick, so that a flat object has an inside too.
[[nodiscard]] Brush thick_box(const Box& box);

}  // namespace strafelab
