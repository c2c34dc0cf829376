#include "formats/map/patch.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

constexpr double patch_tolerance = 1.0;
constexpr double most_cuts_per_piece = 12.0;
constexpr double half_thickness = 1.0 / 64.0;

/// A position along one direction of the patch, in the piece that starts at control point `first`.
struct PatchCut {
    std::size_t first = 0;
    double t = 0.0;
};

/// Cuts each quadratic piece as finely as its most curved row needs. `point(along, across)`
/// gives a control point.
template <class Point>
std::vector<PatchCut> cuts_along(std::size_t length, std::size_t breadth, Point point) {
    std::vector<PatchCut> all{{0, 0.0}};
    for (std::size_t first = 0; first + 2 < length; first += 2) {
        double bulge = 0.0;
        for (std::size_t row = 0; row < breadth; ++row) {
            const glm::dvec3 bend =
                point(first, row) - 2.0 * point(first + 1, row) + point(first + 2, row);
            bulge = std::max(bulge, glm::length(bend) / 4.0);
        }
        // Halving a cut quarters the error.
        const double cuts =
            std::clamp(std::ceil(std::sqrt(bulge / patch_tolerance)), 1.0, most_cuts_per_piece);
        for (int cut = 1; cut <= static_cast<int>(cuts); ++cut) {
            all.push_back({first, cut / cuts});
        }
    }
    return all;
}

/// Along the width, and along the height.
std::array<std::vector<PatchCut>, 2> cuts_of(const MapPatch& patch) {
    const auto control = [&patch](std::size_t u, std::size_t v) {
        return patch.points[u * patch.height + v];
    };
    return {cuts_along(patch.width, patch.height, control),
            cuts_along(patch.height, patch.width,
                       [&control](std::size_t v, std::size_t u) { return control(u, v); })};
}

template <class Value>
Value blend_at(const MapPatch& patch, const std::vector<Value>& controls, PatchCut u, PatchCut v) {
    const auto weights = [](double t) {
        return std::array{(1 - t) * (1 - t), 2 * t * (1 - t), t * t};
    };
    Value point{0.0};
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) {
            point += weights(u.t)[i] * weights(v.t)[j] *
                     controls[(u.first + i) * patch.height + v.first + j];
        }
    }
    return point;
}

glm::dvec3 surface_at(const MapPatch& patch, PatchCut u, PatchCut v) {
    return blend_at(patch, patch.points, u, v);
}

/// The normal is taken a little toward the middle of the piece, since an edge may be a point.
Corner corner_at(const MapPatch& patch, PatchCut u, PatchCut v) {
    constexpr double nudge = 1e-3;
    const PatchCut near_u{u.first, std::clamp(u.t, nudge, 1.0 - 2.0 * nudge)};
    const PatchCut near_v{v.first, std::clamp(v.t, nudge, 1.0 - 2.0 * nudge)};
    const glm::dvec3 here = surface_at(patch, near_u, near_v);
    const glm::dvec3 across =
        glm::cross(surface_at(patch, {u.first, near_u.t + nudge}, near_v) - here,
                   surface_at(patch, near_u, {v.first, near_v.t + nudge}) - here);
    const double length = glm::length(across);
    return {surface_at(patch, u, v), length > 0.0 ? across / length : glm::dvec3{0, 0, 1},
            blend_at(patch, patch.uvs, u, v)};
}

glm::dvec3 area_of(const Corner& a, const Corner& b, const Corner& c) {
    return glm::cross(glm::dvec3{b.position} - glm::dvec3{a.position},
                      glm::dvec3{c.position} - glm::dvec3{a.position});
}

bool has_area(const Corner& a, const Corner& b, const Corner& c) {
    return glm::length(area_of(a, b, c)) > 1e-3;
}

bool is_flat_and_convex(const std::array<Corner, 4>& quad) {
    const glm::dvec3 first = area_of(quad[0], quad[1], quad[2]);
    for (std::size_t i = 0; i < 4; ++i) {
        if (glm::dot(first, area_of(quad[i], quad[(i + 1) % 4], quad[(i + 2) % 4])) < 1e-3) {
            return false;
        }
    }
    return std::abs(glm::dot(glm::normalize(first),
                             glm::dvec3{quad[3].position - quad[0].position})) < 1e-3;
}

}  // namespace

std::size_t cell_count(const MapPatch& patch) {
    const auto [columns, rows] = cuts_of(patch);
    return (columns.size() - 1) * (rows.size() - 1);
}

std::vector<std::vector<Corner>> flatten(const MapPatch& patch) {
    const auto [columns, rows] = cuts_of(patch);
    std::vector<Corner> grid;
    for (const PatchCut& u : columns) {
        for (const PatchCut& v : rows) {
            grid.push_back(corner_at(patch, u, v));
        }
    }

    std::vector<std::vector<Corner>> pieces;
    for (std::size_t at = 0; at + rows.size() + 1 < grid.size(); ++at) {
        if ((at + 1) % rows.size() == 0) {
            continue;
        }
        const std::array quad{grid[at], grid[at + rows.size()], grid[at + rows.size() + 1],
                              grid[at + 1]};
        if (is_flat_and_convex(quad)) {
            pieces.emplace_back(quad.begin(), quad.end());
            continue;
        }
        for (std::size_t second = 1; second <= 2; ++second) {
            if (has_area(quad[0], quad[second], quad[second + 1])) {
                pieces.push_back({quad[0], quad[second], quad[second + 1]});
            }
        }
    }
    return pieces;
}

Polyhedron thin_solid(const std::vector<Corner>& piece) {
    const glm::dvec3 normal = glm::normalize(area_of(piece[0], piece[1], piece[2]));
    const double distance = glm::dot(normal, glm::dvec3{piece[0].position});
    std::vector<Plane> planes{{normal, distance + half_thickness},
                              {-normal, half_thickness - distance}};
    for (std::size_t i = 0; i < piece.size(); ++i) {
        const glm::dvec3 from{piece[i].position};
        const glm::dvec3 to{piece[(i + 1) % piece.size()].position};
        const glm::dvec3 outward = glm::normalize(glm::cross(to - from, normal));
        planes.push_back({outward, glm::dot(outward, from)});
    }
    return intersect(planes);
}

}  // namespace strafelab
