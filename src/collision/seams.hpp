#pragma once

// Finds the surface normal where triangles join. The plane that a box enters there may belong to an
// internal edge that sticks out by a rounding error. Querying the nearby triangles needs no
// adjacency data, so it works for unwelded and intersecting meshes too.

#include "base/fixed_list.hpp"
#include "base/lanes.hpp"

#include <strafelab/collider.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace strafelab {

/// A box touches what is nearer than this, at any distance from the origin.
constexpr float contact_tolerance = 1.0F / 128.0F;

/// The highest ledge that counts as part of a smooth surface. Rounding the corners of two pieces to
/// a millimetre leaves up to 0.07 units between them, and single precision up to 0.014 more.
constexpr float max_lip_height = 3.0F / 32.0F;

/// Faces whose normals agree this well, to 2.5 degrees, count as one surface across a lip.
constexpr float coplanar_cosine = 0.999F;

/// Normals that agree this well differ only by rounding.
constexpr float parallel_cosine = 0.999999F;

/// The least z of the normal of a plane that a box is expected to land on, not to slide along.
constexpr float min_landing_z = 0.7F;

struct Triangle {
    std::array<glm::vec3, 3> corners{};
    glm::vec3 normal{0.0F};
};

/// An arbitrary order, the same on every target, that breaks ties.
[[nodiscard]] bool precedes(const Triangle& a, const Triangle& b);

/// How far a box at `origin` is above all of a triangle, along a unit vector.
[[nodiscard]] inline float height_over(const Triangle& triangle, glm::vec3 normal, glm::vec3 origin,
                                       const Box& box) {
    const Float4 n{normal};
    const glm::vec3 nearest = lesser(n * Float4{box.max}, n * Float4{box.min}).xyz();
    const auto& [a, b, c] = triangle.corners;
    const Vec3x4 way = spread(Float4{origin}) - gather({a, b, c, c});
    const glm::vec3 heights = dot(spread(n), way).xyz();
    return std::min({heights.x, heights.y, heights.z}) + (nearest.x + nearest.y + nearest.z);
}

/// The triangles that a box touches at one place.
class Seam {
public:
    Seam(glm::vec3 origin, const Box& box) : origin_(origin), box_(box) {}

    /// If there are too many, which ones are kept does not depend on the order in which they are
    /// added.
    void add(const Triangle& triangle);

    /// Chooses among the planes that separate the box from the triangle that it hit, of which
    /// `entered` is one. The best is the one that neighbouring triangles stick out of least, and
    /// then the one that deflects `way` least. A box that is lowered onto the very edge of a floor
    /// lands on it.
    [[nodiscard]] glm::vec3 normal(const Triangle& hit, glm::vec3 entered, glm::vec3 way) const;

    /// The normal of the surface that the box is sliding along, if the triangle that it hit rises
    /// less than `max_lip_height` out of that surface. `blocking` is the normal of the hit.
    [[nodiscard]] std::optional<glm::vec3> normal_over_lip(const Triangle& hit,
                                                           glm::vec3 blocking) const;

private:
    [[nodiscard]] bool slides_along(glm::vec3 normal, glm::vec3 blocking) const;
    [[nodiscard]] int sticking_out(glm::vec3 normal) const;

    glm::vec3 origin_;
    Box box_;
    ScratchList<Triangle, 16> triangles_;  ///< In order.
};

}  // namespace strafelab
