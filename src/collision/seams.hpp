#pragma once

// Which way the surface faces where triangles join. The plane that a box enters there may be an
// inner edge's, which rounding has left standing proud. Asking the triangles around the place needs
// no list of neighbours, so it serves for meshes that are unwelded, or that cross.

#include <strafelab/collider.hpp>

#include <array>
#include <span>

namespace strafelab {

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
    /// It touches those that are within `slack` of it.
    Seam(glm::vec3 origin, const Box& box, float slack)
        : origin_(origin), box_(box), slack_(slack) {}

    /// Which are kept, of too many, does not depend on the order that they come in.
    void add(const Triangle& triangle);

    /// Of the planes that keep the box off the triangle that it hit, the one that the others stick
    /// out of least; and of equals, the one that turns its `way` least. `entered` is one of them.
    [[nodiscard]] glm::vec3 normal(const Triangle& hit, glm::vec3 entered, glm::vec3 way) const;

private:
    [[nodiscard]] int sticking_out(glm::vec3 normal) const;

    glm::vec3 origin_;
    Box box_;
    float slack_;
    std::array<Triangle, 16> triangles_{};
    std::size_t count_ = 0;
};

}  // namespace strafelab
