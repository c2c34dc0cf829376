#include "collision/polyhedron.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

namespace strafelab {
namespace {

/// Points closer than this to a plane lie on it. Far above the rounding of doubles at the world's
/// edge, and far below anything that a mapper builds on purpose.
constexpr double on_plane = 1e-5;

double height_above(const Plane& plane, glm::dvec3 point) {
    return glm::dot(plane.normal, point) - plane.distance;
}

/// A square on the plane that reaches past the edge of the world.
std::vector<glm::dvec3> endless_square(const Plane& plane) {
    const glm::dvec3 hint =
        std::abs(plane.normal.z) < 0.9 ? glm::dvec3{0, 0, 1} : glm::dvec3{1, 0, 0};
    const glm::dvec3 u = glm::normalize(glm::cross(hint, plane.normal)) * (4.0 * world_limit);
    const glm::dvec3 v = glm::cross(plane.normal, u);
    const glm::dvec3 middle = plane.normal * plane.distance;
    return {middle - u - v, middle + u - v, middle + u + v, middle - u + v};
}

/// Returns whether anything was clipped away.
bool cut(std::vector<glm::dvec3>& polygon, const Plane& plane, std::vector<glm::dvec3>& scratch) {
    const auto outside = [&plane](glm::dvec3 p) { return height_above(plane, p) > on_plane; };
    if (std::none_of(polygon.begin(), polygon.end(), outside)) {
        return false;
    }
    scratch.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec3 a = polygon[i];
        const glm::dvec3 b = polygon[(i + 1) % polygon.size()];
        const double above_a = height_above(plane, a);
        const double above_b = height_above(plane, b);
        if (above_a <= on_plane) {
            scratch.push_back(a);
        }
        if (std::min(above_a, above_b) < -on_plane && std::max(above_a, above_b) > on_plane) {
            scratch.push_back(a + (b - a) * (above_a / (above_a - above_b)));
        }
    }
    polygon.swap(scratch);
    return true;
}

/// The part of one plane that lies behind all the others. Most of those miss the remaining polygon,
/// which a test of its bounding box shows quickly.
std::vector<glm::dvec3> face_on(const Plane& own, std::span<const Plane* const> planes,
                                std::vector<glm::dvec3>& scratch) {
    std::vector<glm::dvec3> polygon = endless_square(own);
    glm::dvec3 middle{0.0};
    glm::dvec3 half{16.0 * world_limit};
    for (const Plane* plane : planes) {
        if (height_above(*plane, middle) < -glm::dot(glm::abs(plane->normal), half) ||
            plane == &own || !cut(polygon, *plane, scratch)) {
            continue;
        }
        if (polygon.size() < 3) {
            break;
        }
        glm::dvec3 low = polygon.front();
        glm::dvec3 high = low;
        for (const glm::dvec3& corner : polygon) {
            low = glm::min(low, corner);
            high = glm::max(high, corner);
        }
        middle = 0.5 * (low + high);
        half = high - middle;
    }
    return polygon;
}

Polyhedron::Flaw find_flaw(const std::vector<Facet>& facets) {
    if (facets.empty()) {
        return Polyhedron::Flaw::no_volume;
    }
    double thickness = 0.0;
    for (const Facet& facet : facets) {
        for (const glm::dvec3& corner : facet.corners) {
            const glm::dvec3 size = glm::abs(corner);
            if (std::max({size.x, size.y, size.z}) > world_limit + on_plane) {
                return Polyhedron::Flaw::open;
            }
            thickness = std::max(thickness, -height_above(facets.front().plane, corner));
        }
    }
    return facets.size() >= 4 && thickness > 100.0 * on_plane ? Polyhedron::Flaw::none
                                                              : Polyhedron::Flaw::no_volume;
}

struct HullTriangle {
    std::array<std::size_t, 3> points;
    Plane plane;
};

/// Four of the points that span a volume, each as far as possible from the ones before.
std::optional<std::array<std::size_t, 4>> first_tetrahedron(std::span<const glm::dvec3> points) {
    const auto farthest = [points](auto distance) {
        const auto best =
            std::max_element(points.begin(), points.end(), [&distance](glm::dvec3 p, glm::dvec3 q) {
                return distance(p) < distance(q);
            });
        return static_cast<std::size_t>(best - points.begin());
    };
    const glm::dvec3 a = points.front();
    const std::size_t b = farthest([a](glm::dvec3 p) { return glm::distance(p, a); });
    const std::size_t c =
        farthest([&](glm::dvec3 p) { return glm::length(glm::cross(p - a, points[b] - a)); });
    const std::optional<Plane> base = plane_through(a, points[b], points[c]);
    if (!base) {
        return std::nullopt;
    }
    const std::size_t d = farthest([&](glm::dvec3 p) { return std::abs(height_above(*base, p)); });
    const double height = height_above(*base, points[d]);
    if (std::abs(height) <= on_plane) {
        return std::nullopt;
    }
    return height < 0.0 ? std::array<std::size_t, 4>{0, b, c, d}
                        : std::array<std::size_t, 4>{0, c, b, d};
}

}  // namespace

std::optional<Plane> plane_through(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
    const glm::dvec3 across = glm::cross(a - b, c - b);
    const double length = glm::length(across);
    if (length <= 1e-12 * glm::distance(a, b) * glm::distance(c, b) || length < 1e-12) {
        return std::nullopt;
    }
    // Editors write 1e-15 for 0 after a rotation, and Quake asks whether a wall's z is exactly 0.
    glm::dvec3 normal = across / length;
    for (int axis = 0; axis < 3; ++axis) {
        normal[axis] = std::abs(normal[axis]) < 1e-11 ? 0.0 : normal[axis];
    }
    return Plane{normal, glm::dot(normal, b)};
}

bool same_plane(const Plane& a, const Plane& b) {
    return glm::dot(a.normal, b.normal) > 1.0 - 1e-14 && std::abs(a.distance - b.distance) < 1e-3;
}

Polyhedron intersect(std::span<const Plane> planes) {
    Polyhedron solid;
    solid.facets.reserve(planes.size());
    std::vector<glm::dvec3> scratch;
    const std::vector<const Plane*> cutters = scattered(planes);
    for (std::size_t i = 0; i < planes.size(); ++i) {
        std::vector<glm::dvec3> polygon = face_on(planes[i], cutters, scratch);
        if (polygon.size() >= 3) {
            solid.facets.push_back({planes[i], i, std::move(polygon)});
        }
    }
    solid.flaw = find_flaw(solid.facets);
    if (solid.flaw != Polyhedron::Flaw::none) {
        solid.facets.clear();
    }
    return solid;
}

Polyhedron part_behind(Polyhedron solid, const Plane& plane) {
    std::vector<glm::dvec3> scratch;
    Facet cap{plane, 0, endless_square(plane)};
    for (Facet& facet : solid.facets) {
        cut(facet.corners, plane, scratch);
        cut(cap.corners, facet.plane, scratch);
    }
    solid.facets.push_back(std::move(cap));
    std::erase_if(solid.facets, [](const Facet& facet) { return facet.corners.size() < 3; });
    return solid;
}

std::vector<Plane> hull_planes(std::span<const glm::dvec3> points) {
    const auto seed = points.empty() ? std::nullopt : first_tetrahedron(points);
    if (!seed) {
        return {};
    }
    std::vector<HullTriangle> hull;
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        // A triangle without area keeps its place in the surface, and no point sees it.
        hull.push_back(
            {{a, b, c}, plane_through(points[a], points[b], points[c]).value_or(Plane{})});
    };
    const auto [a, b, c, d] = *seed;
    add(a, b, c);
    add(b, a, d);
    add(c, b, d);
    add(a, c, d);

    // Each point replaces the triangles that it sees with a fan to their outline.
    for (std::size_t next = 0; next < points.size(); ++next) {
        std::set<std::pair<std::size_t, std::size_t>> edges;
        std::erase_if(hull, [&](const HullTriangle& triangle) {
            const bool seen = height_above(triangle.plane, points[next]) > on_plane;
            for (std::size_t i = 0; seen && i < 3; ++i) {
                edges.emplace(triangle.points[i], triangle.points[(i + 1) % 3]);
            }
            return seen;
        });
        for (const auto& [from, to] : edges) {
            if (!edges.contains({to, from})) {
                add(from, to, next);
            }
        }
    }

    std::vector<Plane> planes;
    for (const HullTriangle& triangle : hull) {
        const auto same = [&](const Plane& plane) { return same_plane(plane, triangle.plane); };
        if (triangle.plane.normal != glm::dvec3{0.0} &&
            std::none_of(planes.begin(), planes.end(), same)) {
            planes.push_back(triangle.plane);
        }
    }
    return planes;
}

}  // namespace strafelab
