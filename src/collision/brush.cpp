#include "collision/brush.hpp"

#include "base/box.hpp"

#include <strafelab/error.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cassert>
#include <set>
#include <utility>

namespace strafelab {
namespace {

/// How far a corner may stick out through a bevel, by rounding alone.
constexpr double bevel_slack = 1e-4;

bool faces_along_axis(glm::dvec3 normal) {
    const glm::dvec3 size = glm::abs(normal);
    return std::max({size.x, size.y, size.z}) > 1.0 - 1e-15;
}

bool are_parallel(const Plane& a, const Plane& b) {
    return glm::dot(a.normal, b.normal) > 1.0 - 1e-12;
}

/// The index, among the planes that the solid was cut from, of a brush plane; 0 for a bevel.
std::size_t source_of(const Plane& plane, const Polyhedron& solid) {
    const auto facet =
        std::find_if(solid.facets.begin(), solid.facets.end(),
                     [&plane](const Facet& one) { return are_parallel(one.plane, plane); });
    return facet == solid.facets.end() ? 0 : facet->source;
}

void add_plane(std::vector<Plane>& planes, const Plane& plane) {
    const auto parallel = [&plane](const Plane& other) { return are_parallel(other, plane); };
    if (!faces_along_axis(plane.normal) && std::none_of(planes.begin(), planes.end(), parallel)) {
        planes.push_back(plane);
    }
}

/// The solid's corners, with near duplicates removed, in scattered order.
std::vector<glm::dvec3> corners_of(const Polyhedron& solid) {
    std::set<std::array<double, 3>> seen;
    std::vector<glm::dvec3> distinct;
    for (const Facet& facet : solid.facets) {
        for (const glm::dvec3& corner : facet.corners) {
            const glm::dvec3 cell = glm::round(corner * 1e6);
            if (seen.insert({cell.x, cell.y, cell.z}).second) {
                distinct.push_back(corner);
            }
        }
    }
    std::vector<glm::dvec3> corners;
    for (const glm::dvec3* corner : scattered<glm::dvec3>(distinct)) {
        corners.push_back(*corner);
    }
    return corners;
}

bool encloses(const Plane& plane, std::span<const glm::dvec3> corners) {
    return std::all_of(corners.begin(), corners.end(), [&plane](glm::dvec3 corner) {
        return glm::dot(plane.normal, corner) <= plane.distance + bevel_slack;
    });
}

/// Adds the planes that run along an edge and an axis, and touch the solid at that edge.
void add_edge_bevels(std::vector<Plane>& planes, std::span<const glm::dvec3> corners, glm::dvec3 a,
                     glm::dvec3 b) {
    if (glm::distance(a, b) < 10.0 * bevel_slack) {
        return;
    }
    const glm::dvec3 edge = glm::normalize(b - a);
    for (const glm::dvec3 axis : {glm::dvec3{1, 0, 0}, glm::dvec3{0, 1, 0}, glm::dvec3{0, 0, 1}}) {
        // Each edge is met twice, once in each direction, which gives both signs of the normal.
        const glm::dvec3 across = glm::cross(edge, axis);
        if (glm::length(across) < 1e-6) {
            continue;
        }
        const glm::dvec3 normal = glm::normalize(across);
        const Plane bevel{normal, glm::dot(normal, a)};
        if (!faces_along_axis(normal) && encloses(bevel, corners)) {
            add_plane(planes, bevel);
        }
    }
}

Brush checked_brush(std::span<const Plane> planes, Contents contents) {
    const Polyhedron solid = intersect(planes);
    if (solid.flaw != Polyhedron::Flaw::none) {
        throw Error("a brush must have volume and lie within 131072 units of the origin");
    }
    return make_brush(solid, contents);
}

void require_finite(glm::vec3 point) {
    if (glm::any(glm::isnan(point)) || glm::any(glm::isinf(point))) {
        throw Error("a brush's corners must be finite");
    }
}

}  // namespace

Brush::Brush(std::shared_ptr<const detail::BrushShape> shape) : shape_(std::move(shape)) {}

Brush Brush::box(const Box& box, Contents contents) {
    require_finite(box.min);
    require_finite(box.max);
    return checked_brush(box_planes(box), contents);
}

Brush Brush::hull(const std::vector<glm::vec3>& points, Contents contents) {
    std::for_each(points.begin(), points.end(), require_finite);
    const std::vector<glm::dvec3> exact(points.begin(), points.end());
    return checked_brush(hull_planes(exact), contents);
}

void check_surface(const Surface& surface) {
    if (std::isnan(surface.friction) || surface.friction < 0.0F ||
        surface.friction > greatest_friction) {
        throw Error("a surface's friction must be from 0 to 100");
    }
}

Brush Brush::with_surface(const Surface& surface) const {
    check_surface(surface);
    detail::BrushShape shape = *shape_;
    shape.ladder = surface.ladder;
    shape.slick.assign(surface.slick ? 6 + shape.planes.size() : 0, true);
    shape.friction = surface.friction;
    return detail::BrushShape::wrap(std::move(shape));
}

Brush Brush::with_body(std::uint32_t body) const {
    detail::BrushShape shape = *shape_;
    shape.body = body;
    return detail::BrushShape::wrap(std::move(shape));
}

Brush detail::BrushShape::wrap(BrushShape shape) {
    assert(shape.faces <= shape.planes.size());
    return Brush{std::make_shared<const BrushShape>(std::move(shape))};
}

Brush make_brush(const Polyhedron& solid, Contents contents, const SurfaceFlags& marks) {
    assert(!solid.facets.empty());
    detail::BrushShape shape{.bounds = no_box(), .contents = contents, .ladder = marks.ladder};
    std::vector<Plane> planes;
    for (const Facet& facet : solid.facets) {
        add_plane(planes, facet.plane);
        for (const glm::dvec3& corner : facet.corners) {
            // Cutting leaves 1e-10 where 0 is meant, and a float that small keeps it.
            const glm::vec3 tidy{glm::round(corner * 1048576.0) / 1048576.0};
            shape.bounds = united(shape.bounds, {tidy, tidy});
        }
    }
    shape.faces = planes.size();
    const bool is_box = planes.empty();
    const std::vector<glm::dvec3> corners = is_box ? std::vector<glm::dvec3>{} : corners_of(solid);
    for (const Facet& facet : solid.facets) {
        for (std::size_t i = 0; !is_box && i < facet.corners.size(); ++i) {
            add_edge_bevels(planes, corners, facet.corners[i],
                            facet.corners[(i + 1) % facet.corners.size()]);
        }
    }
    for (const Plane& plane : planes) {
        shape.planes.emplace_back(plane.normal, plane.distance);
    }
    if (!marks.slick.empty()) {
        const std::array<Plane, 6> sides = box_planes(shape.bounds);
        planes.insert(planes.begin(), sides.begin(), sides.end());
        for (const Plane& plane : planes) {
            shape.slick.push_back(marks.slick[source_of(plane, solid)]);
        }
    }
    return detail::BrushShape::wrap(std::move(shape));
}

Brush solid_box(const Box& box) {
    return detail::BrushShape::wrap({.bounds = box});
}

Brush moved(const Brush& brush, glm::vec3 offset) {
    detail::BrushShape shape = detail::BrushShape::of(brush);
    shape.bounds = moved(shape.bounds, offset);
    for (glm::vec4& plane : shape.planes) {
        plane.w += glm::dot(glm::vec3{plane}, offset);
    }
    return detail::BrushShape::wrap(std::move(shape));
}

Brush with_contents(const Brush& brush, Contents contents) {
    if (contents_of(brush) == contents) {
        return brush;
    }
    detail::BrushShape shape = detail::BrushShape::of(brush);
    shape.contents = contents;
    return detail::BrushShape::wrap(std::move(shape));
}

Brush as_stand_in(const Brush& brush) {
    detail::BrushShape shape = detail::BrushShape::of(brush);
    shape.kind = BrushKind::stand_in;
    return detail::BrushShape::wrap(std::move(shape));
}

Brush without_marks(const Brush& brush) {
    return has_marks(brush) ? brush.with_surface({}) : brush;
}

Box bounds_of(std::span<const Brush> brushes) {
    Box bounds = no_box();
    for (const Brush& brush : brushes) {
        bounds = united(bounds, bounds_of(brush));
    }
    return bounds;
}

std::array<Plane, 6> box_planes(const Box& box) {
    return {{{{1, 0, 0}, box.max.x},
             {{0, 1, 0}, box.max.y},
             {{0, 0, 1}, box.max.z},
             {{-1, 0, 0}, -box.min.x},
             {{0, -1, 0}, -box.min.y},
             {{0, 0, -1}, -box.min.z}}};
}

std::vector<Plane> face_planes(const Brush& brush) {
    const detail::BrushShape& shape = detail::BrushShape::of(brush);
    const std::array<Plane, 6> sides = box_planes(shape.bounds);
    std::vector<Plane> planes{sides.begin(), sides.end()};
    for (const glm::vec4& plane : std::span{shape.planes}.first(shape.faces)) {
        planes.push_back({glm::dvec3{plane}, plane.w});
    }
    return planes;
}

}  // namespace strafelab
