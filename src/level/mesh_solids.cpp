#include "level/mesh_solids.hpp"

#include "collision/brush.hpp"
#include "collision/polyhedron.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <map>
#include <numeric>

namespace strafelab {
namespace {

/// A corner this near to a plane lies on it. That is more than an exporter's rounding, and less
/// than the margin that sweeps keep.
constexpr double corner_tolerance = 1.0 / 128.0;

// A shape with more than these is slow to make into a brush, and slow to trace as one.
constexpr std::size_t most_brush_faces = 64;
constexpr std::size_t most_hull_corners = 256;

/// Triangles whose equal corners have been merged.
struct WeldedTriangles {
    std::vector<glm::dvec3> corners;
    std::vector<std::size_t> indices;  ///< Three for each triangle.
};

WeldedTriangles welded(const TrianglePoints& triangles) {
    assert(triangles.size() % 3 == 0);
    WeldedTriangles mesh;
    std::map<std::array<float, 3>, std::size_t> numbers;
    for (const glm::vec3& point : triangles) {
        const auto [entry, is_new] =
            numbers.try_emplace({point.x, point.y, point.z}, numbers.size());
        if (is_new) {
            mesh.corners.emplace_back(point);
        }
        mesh.indices.push_back(entry->second);
    }
    return mesh;
}

/// Whether every edge has a triangle on both sides.
bool has_no_open_edge(const WeldedTriangles& mesh) {
    std::map<std::pair<std::size_t, std::size_t>, int> uses;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const std::size_t from = mesh.indices[i];
        const std::size_t to = mesh.indices[i - i % 3 + (i + 1) % 3];
        if (from != to) {
            ++uses[{std::min(from, to), std::max(from, to)}];
        }
    }
    return std::ranges::all_of(uses, [](const auto& edge) { return edge.second % 2 == 0; });
}

using TriangleCorners = std::array<glm::dvec3, 3>;

/// The largest come first, because their planes are the most exact.
std::vector<TriangleCorners> largest_first(const TrianglePoints& points) {
    std::vector<TriangleCorners> triangles;
    for (std::size_t i = 0; i < points.size(); i += 3) {
        triangles.push_back({points[i], points[i + 1], points[i + 2]});
    }
    std::ranges::stable_sort(triangles, std::greater{}, [](const TriangleCorners& corners) {
        const glm::dvec3 area = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        return glm::dot(area, area);
    });
    return triangles;
}

bool lies_on(const TriangleCorners& corners, const Plane& plane) {
    return std::ranges::all_of(corners, [&plane](glm::dvec3 corner) {
        return std::abs(glm::dot(plane.normal, corner) - plane.distance) <= corner_tolerance;
    });
}

bool has_all_behind(const Plane& plane, std::span<const glm::dvec3> points) {
    return std::ranges::all_of(points, [&plane](glm::dvec3 point) {
        return glm::dot(plane.normal, point) - plane.distance <= corner_tolerance;
    });
}

std::optional<Brush> brush_within(std::span<const Plane> planes) {
    const Polyhedron solid = intersect(planes);
    return solid.flaw == Polyhedron::Flaw::none ? std::optional{make_brush(solid, Contents::solid)}
                                                : std::nullopt;
}

}  // namespace

Box bounds_of_points(std::span<const glm::vec3> points) {
    Box bounds = no_box();
    for (const glm::vec3& point : points) {
        bounds = united(bounds, {point, point});
    }
    return bounds;
}

Box bounds_of_objects(std::span<const TrianglePoints> objects) {
    Box bounds = no_box();
    for (const TrianglePoints& object : objects) {
        bounds = united(bounds, bounds_of_points(object));
    }
    return bounds;
}

std::vector<TrianglePoints> connected_pieces(const TrianglePoints& triangles) {
    // A union-find over the corners.
    const WeldedTriangles mesh = welded(triangles);
    std::vector<std::size_t> parents(mesh.corners.size());
    std::iota(parents.begin(), parents.end(), std::size_t{0});
    const auto root_of = [&](std::size_t place) {
        std::size_t corner = mesh.indices[place];
        while (parents[corner] != corner) {
            parents[corner] = parents[parents[corner]];
            corner = parents[corner];
        }
        return corner;
    };
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const std::size_t first = root_of(i - i % 3);
        const std::size_t own = root_of(i);
        parents[own] = first;
    }

    std::vector<TrianglePoints> pieces;
    std::map<std::size_t, std::size_t> piece_of_root;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const std::size_t piece =
            piece_of_root.try_emplace(root_of(i), pieces.size()).first->second;
        pieces.resize(piece_of_root.size());
        pieces[piece].push_back(triangles[i]);
    }
    return pieces;
}

bool faces_inward(const TrianglePoints& triangles) {
    double volume = 0.0;  // Six times the signed volume.
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        const auto corner = [&](std::size_t place) {
            return glm::dvec3{triangles[i + place]} - glm::dvec3{triangles.front()};
        };
        volume += glm::dot(corner(0), glm::cross(corner(1), corner(2)));
    }
    return volume < 0.0;
}

std::optional<Brush> convex_brush(const TrianglePoints& triangles) {
    const WeldedTriangles mesh = welded(triangles);
    if (!has_no_open_edge(mesh)) {
        return std::nullopt;
    }
    const std::array<Plane, 6> sides = box_planes(bounds_of_points(triangles));
    std::vector<Plane> planes;
    for (const TriangleCorners& corners : largest_first(triangles)) {
        const auto holds_it = [&corners](const Plane& plane) { return lies_on(corners, plane); };
        if (std::ranges::any_of(planes, holds_it)) {
            continue;
        }
        // A face that is nearly along the axes is made exactly so.
        const auto side = std::ranges::find_if(sides, holds_it);
        std::optional<Plane> plane = side != sides.end()
                                         ? std::optional{*side}
                                         : plane_through(corners[0], corners[1], corners[2]);
        if (!plane) {
            continue;
        }
        if (!has_all_behind(*plane, mesh.corners)) {  // A triangle may be wound either way.
            plane = Plane{-plane->normal, -plane->distance};
        }
        if (!has_all_behind(*plane, mesh.corners) || planes.size() == most_brush_faces) {
            return std::nullopt;
        }
        planes.push_back(*plane);
    }
    return brush_within(planes);
}

std::optional<Brush> enclosing_brush(const TrianglePoints& triangles) {
    if (std::optional<Brush> exact = convex_brush(triangles)) {
        return exact;
    }
    const Box bounds = bounds_of_points(triangles);
    if (glm::any(glm::lessThan(extent(bounds), glm::vec3{corner_tolerance}))) {
        return std::nullopt;
    }
    const std::vector<glm::dvec3> corners = welded(triangles).corners;
    if (corners.size() > most_hull_corners) {
        return solid_box(bounds);
    }
    const std::vector<Plane> planes = hull_planes(corners);
    return planes.size() > most_brush_faces ? solid_box(bounds) : brush_within(planes);
}

Brush thick_box(const Box& box) {
    return solid_box(grown(box, 0.5F * glm::max(1.0F - extent(box), 0.0F)));
}

}  // namespace strafelab
