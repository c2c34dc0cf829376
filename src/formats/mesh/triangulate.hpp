#pragma once

// Triangles from polygons and from clouds of points.

#include <glm/vec3.hpp>

#include <array>
#include <span>
#include <vector>

namespace strafelab {

/// Three places in a list of points, anticlockwise from the front.
using TriangleIndices = std::array<std::size_t, 3>;

/// Covers a polygon of three corners or more. It may be concave, have corners in line, or reach
/// its holes through slits.
[[nodiscard]] std::vector<TriangleIndices> triangulate(std::span<const glm::dvec3> corners);

/// The surface of the convex hull of finite points. Empty if they all lie in one plane.
[[nodiscard]] std::vector<TriangleIndices> convex_hull(std::span<const glm::dvec3> points);

}  // namespace strafelab
