#pragma once

// Which way the surface faces where triangles join. The plane that a box enters there may be an
// inner edge's, which rounding has left standing proud. Asking the triangles around the place needs
// no list of neighbours, so it serves for meshes that are unwelded, or that cross.

#include <strafelab/collider.hpp>

#include <array>
#include <optional>
#include <span>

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
constexpr float least_floor_z = 0.7F;

struct Triangle {
    std::array<glm::vec3, 3> corners{};
    glm::vec3 normal{0.0F};
};

/// How far a box at `origin` is above all of a triangle, along a unit vector.
[[nodiscard]] float height_over(const Triangle& triangle, glm::vec3 normal, glm::vec3 origin,
                                const Box& box);

/// The triangles that a box touches at one place.
class Seam {
public:
    Seam(glm::vec3 origin, const Box& box) : origin_(origin), box_(box) {}

    /// Which are kept, of too many, does not depend on the order that they come in.
    void add(const Triangle& triangle);

    /// Of the planes that keep the box off the triangle that it hit, the one that the others stick
    /// out of least; and of equals, the one that turns its `way` least. `entered` is one of them.
    /// A box that is lowered onto the very edge of a floor lands on it.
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
    std::array<Triangle, 16> triangles_{};
    std::size_t count_ = 0;
};

}  // namespace strafelab
