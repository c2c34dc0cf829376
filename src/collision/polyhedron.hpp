#pragma once

#include <glm/vec3.hpp>

#include <cstddef>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

namespace strafelab {

/// How far from the origin geometry may lie. Beyond it, floats are coarser than the 1/32 margin
/// that sweeps keep from surfaces can absorb.
constexpr double world_limit = 131072.0;

/// The space behind a plane: the points p with normal·p < distance.
struct Plane {
    glm::dvec3 normal{0.0};
    double distance = 0.0;
};

/// The plane on which three points run clockwise, seen from outside. None if they are in line.
[[nodiscard]] std::optional<Plane> plane_through(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c);

[[nodiscard]] bool same_plane(const Plane& a, const Plane& b);

/// The items in an order in which neighbours in a long list are far apart. Each item then rules out
/// a lot, so a search ends early.
template <class Item>
[[nodiscard]] std::vector<const Item*> scattered(std::span<const Item> items) {
    constexpr std::size_t short_list = 32;
    std::size_t stride = items.size() > short_list ? items.size() * 382 / 1000 : 1;
    while (std::gcd(stride, items.size()) > 1) {
        ++stride;
    }
    std::vector<const Item*> order(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        order[i] = &items[i * stride % items.size()];
    }
    return order;
}

struct Facet {
    Plane plane;
    std::size_t source = 0;           ///< Which of the given planes it lies on.
    std::vector<glm::dvec3> corners;  ///< Anticlockwise, seen from outside.
};

/// A convex solid, as its faces.
struct Polyhedron {
    enum class Flaw { none, no_volume, open };

    std::vector<Facet> facets;  ///< Empty if there is a flaw.
    Flaw flaw = Flaw::none;
};

/// What lies behind all the planes, which must be distinct. Planes that touch no face are dropped.
[[nodiscard]] Polyhedron intersect(std::span<const Plane> planes);

/// What is left of a solid behind a plane that runs through it.
[[nodiscard]] Polyhedron part_behind(Polyhedron solid, const Plane& plane);

/// The distinct face planes of the points' convex hull; empty if the points span no volume.
[[nodiscard]] std::vector<Plane> hull_planes(std::span<const glm::dvec3> points);

}  // namespace strafelab
