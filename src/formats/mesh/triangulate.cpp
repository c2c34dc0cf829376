// Ear clipping.

#include "formats/mesh/triangulate.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

namespace strafelab {
namespace {

/// Positive if `c` is to the left of the line from `a` to `b`.
double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The polygon as seen along the axis that it faces most, so that it runs anticlockwise.
std::vector<glm::dvec2> projected(std::span<const glm::dvec3> corners) {
    glm::dvec3 normal{0.0};
    for (std::size_t i = 2; i < corners.size(); ++i) {
        normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    const glm::dvec3 size = glm::abs(normal);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    std::vector<glm::dvec2> flat;
    flat.reserve(corners.size());
    for (const glm::dvec3& corner : corners) {
        flat.emplace_back(corner[(axis + 1) % 3] * std::copysign(1.0, normal[axis]),
                          corner[(axis + 2) % 3]);
    }
    return flat;
}

/// Whether the triangle is convex and holds no other corner. The two sides of a slit share their
/// corners, so one at the same place as the triangle's own does not count.
bool is_ear(const TriangleIndices& triangle, std::span<const std::size_t> remaining,
            std::span<const glm::dvec2> flat) {
    const glm::dvec2 a = flat[triangle[0]];
    const glm::dvec2 b = flat[triangle[1]];
    const glm::dvec2 c = flat[triangle[2]];
    // Rounding must not let a corner that lies on the new edge count as outside it.
    const double slack = -1e-5 * glm::dot(a - c, a - c);
    return turn(a, b, c) > 0.0 && std::ranges::none_of(remaining, [&](std::size_t other) {
               const glm::dvec2 p = flat[other];
               return p != a && p != b && p != c && turn(a, b, p) >= 0.0 && turn(b, c, p) >= 0.0 &&
                      turn(c, a, p) >= slack;
           });
}

}  // namespace

std::vector<TriangleIndices> triangulate(std::span<const glm::dvec3> corners) {
    assert(corners.size() >= 3);
    if (corners.size() == 3) {
        return {{0, 1, 2}};
    }
    const std::vector<glm::dvec2> flat = projected(corners);
    std::vector<std::size_t> remaining(corners.size());
    std::iota(remaining.begin(), remaining.end(), std::size_t{0});
    if (corners.size() == 4) {
        // The shorter diagonal, unless it lies outside.
        const bool is_02_inside = is_ear({0, 1, 2}, remaining, flat);
        const bool is_13_inside = is_ear({3, 0, 1}, remaining, flat);
        const bool is_02_shorter =
            glm::distance(corners[0], corners[2]) < glm::distance(corners[1], corners[3]);
        return (is_02_inside == is_13_inside ? is_02_shorter : is_02_inside)
                   ? std::vector<TriangleIndices>{{0, 1, 2}, {0, 2, 3}}
                   : std::vector<TriangleIndices>{{0, 1, 3}, {1, 2, 3}};
    }

    const auto triangle_at = [&remaining](std::size_t place) {
        const std::size_t count = remaining.size();
        return TriangleIndices{remaining[(place + count - 1) % count], remaining[place % count],
                               remaining[(place + 1) % count]};
    };
    std::vector<TriangleIndices> triangles;
    for (std::size_t start = 1; remaining.size() >= 3;) {
        // Where there is no ear, as when the rest lie in a line, the thinnest corner goes.
        std::size_t chosen = start;
        double least_area = INFINITY;
        for (std::size_t place = start; place < start + remaining.size(); ++place) {
            const TriangleIndices triangle = triangle_at(place);
            const double area = turn(flat[triangle[0]], flat[triangle[1]], flat[triangle[2]]);
            if (is_ear(triangle, remaining, flat)) {
                chosen = place;
                break;
            }
            if (std::abs(area) < least_area) {
                least_area = std::abs(area);
                chosen = place;
            }
        }
        triangles.push_back(triangle_at(chosen));
        start = chosen % remaining.size();
        remaining.erase(remaining.begin() + static_cast<std::ptrdiff_t>(start));
    }
    return triangles;
}

}  // namespace strafelab
