#include "triangle.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace example {
namespace {

/// The directions that can part a box from a triangle. Some may be zero.
std::array<glm::dvec3, 13> parting_axes(const std::array<glm::dvec3, 3>& corners) {
    std::array<glm::dvec3, 13> axes{{{1, 0, 0},
                                     {0, 1, 0},
                                     {0, 0, 1},
                                     glm::cross(corners[1] - corners[0], corners[2] - corners[0])}};
    for (std::size_t i = 0; i < 9; ++i) {
        axes[4 + i] = glm::cross(axes[i / 3], corners[(i + 1) % 3] - corners[i % 3]);
    }
    return axes;
}

/// The part of a move during which the box is behind every plane so far.
struct Span {
    double entry = -1.0;
    double exit = 1.0;
    double approach = 0.0;  ///< To the plane that is entered last, over the whole move.
    glm::dvec3 normal{0.0};

    /// The box starts `height` above the plane, and comes `drop` nearer.
    void clip(glm::dvec3 plane, double height, double drop) {
        if (height > 0.0 && drop <= 0.0) {
            exit = -1.0;
        } else if (height > 0.0 && height / drop > entry) {
            entry = height / drop;
            approach = drop;
            normal = plane;
        } else if (drop < 0.0) {
            exit = std::min(exit, height / drop);
        }
    }
};

}  // namespace

void TriangleSweep::add(const std::array<glm::vec3, 3>& corners, std::uint32_t body) {
    const glm::dvec3 half = glm::dvec3{sweep_.box.max - sweep_.box.min} / 2.0;
    const glm::dvec3 start = glm::dvec3{sweep_.from} + glm::dvec3{sweep_.box.min} + half;
    const glm::dvec3 way = glm::dvec3{sweep_.to} - glm::dvec3{sweep_.from};
    const std::array<glm::dvec3, 3> seen{glm::dvec3{corners[0]} - start,
                                         glm::dvec3{corners[1]} - start,
                                         glm::dvec3{corners[2]} - start};
    Span span;
    for (const glm::dvec3& axis : parting_axes(seen)) {
        if (glm::length(axis) > 1e-9) {
            const glm::dvec3 n = glm::normalize(axis);
            const auto [low, high] =
                std::minmax({glm::dot(n, seen[0]), glm::dot(n, seen[1]), glm::dot(n, seen[2])});
            const double reach = glm::dot(glm::abs(n), half);
            span.clip(n, -high - reach, -glm::dot(n, way));
            span.clip(-n, low - reach, glm::dot(n, way));
        }
    }
    if (span.entry >= span.exit) {
        return;
    }
    if (span.entry < 0.0) {
        hit_.starts_solid = true;
        hit_.all_solid = hit_.all_solid || span.exit == 1.0;
    } else if (span.entry < first_entry_) {
        // The triangle that is touched first counts, and only then is the skin taken off. The other
        // way round, an edge that is hidden in the terrain could win.
        first_entry_ = span.entry;
        hit_.fraction = static_cast<float>(std::max(0.0, span.entry - skin_ / span.approach));
        hit_.normal = span.normal;
        hit_.body = body;
    }
}

}  // namespace example
