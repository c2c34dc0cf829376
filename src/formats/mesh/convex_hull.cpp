// Quickhull, on points that are rounded to a fine grid so that every test is exact.

#include "formats/mesh/triangulate.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <utility>

namespace strafelab {
namespace {

using GridPoint = glm::vec<3, std::int64_t>;

/// Each axis spans 2^19, so that a volume fits in 63 bits.
std::vector<GridPoint> on_grid(std::span<const glm::dvec3> points) {
    glm::dvec3 low = points.front();
    glm::dvec3 high = low;
    for (const glm::dvec3& point : points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    std::vector<GridPoint> grid;
    grid.reserve(points.size());
    for (const glm::dvec3& point : points) {
        grid.emplace_back((point - low) / glm::max(high - low, 1e-30) * 524288.0 + 0.5);
    }
    return grid;
}

class HullBuilder {
public:
    explicit HullBuilder(std::span<const glm::dvec3> points) : points_(on_grid(points)) {}

    std::vector<TriangleIndices> build() {
        add_first_tetrahedron();
        // Faces are added as it goes.
        for (std::size_t face = 0; face < faces_.size(); ++face) {
            if (!faces_[face].outside.empty()) {
                add_farthest_point_of(face);
            }
        }
        std::vector<TriangleIndices> hull;
        for (const Face& face : faces_) {
            if (!face.is_removed) {
                hull.push_back(face.corners);
            }
        }
        return hull;
    }

private:
    struct Face {
        TriangleIndices corners;
        std::vector<std::size_t> outside{};  ///< Points in front of it; each belongs to one face.
        bool is_removed = false;
    };
    using Edge = std::pair<std::size_t, std::size_t>;

    [[nodiscard]] GridPoint normal_of(const TriangleIndices& corners) const {
        const GridPoint u = points_[corners[1]] - points_[corners[0]];
        const GridPoint v = points_[corners[2]] - points_[corners[0]];
        return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    }

    /// Positive in front of the triangle, and in proportion to the distance.
    [[nodiscard]] std::int64_t height(const TriangleIndices& corners, std::size_t point) const {
        const GridPoint product = normal_of(corners) * (points_[point] - points_[corners[0]]);
        return product.x + product.y + product.z;
    }

    void add_first_tetrahedron() {
        std::vector<std::size_t> all(points_.size());
        std::iota(all.begin(), all.end(), std::size_t{0});
        const auto size = [](GridPoint v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
        const auto greatest = [&all](auto measure) { return std::ranges::max(all, {}, measure); };
        const std::size_t a = 0;
        std::size_t b = greatest([&](std::size_t i) { return size(points_[i] - points_[a]); });
        std::size_t c = greatest([&](std::size_t i) { return size(normal_of({a, b, i})); });
        const std::size_t d = greatest([&](std::size_t i) {
            return std::abs(height({a, b, c}, i));
        });
        if (height({a, b, c}, d) == 0) {
            return;
        }
        if (height({a, b, c}, d) > 0) {
            std::swap(b, c);
        }
        add_faces({{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}}, all);
    }

    void add_faces(const std::vector<TriangleIndices>& added, std::vector<std::size_t> loose) {
        for (const TriangleIndices& corners : added) {
            for (std::size_t i = 0; i < 3; ++i) {
                face_of_edge_[{corners[i], corners[(i + 1) % 3]}] = faces_.size();
            }
            const auto outside =
                std::stable_partition(loose.begin(), loose.end(), [&](std::size_t point) {
                    return height(corners, point) <= 0;
                });
            faces_.push_back({corners, {outside, loose.end()}});
            loose.erase(outside, loose.end());
        }
    }

    /// Removes the faces that the point sees, and joins it to the rim of the hole.
    void add_farthest_point_of(std::size_t first) {
        const std::size_t apex =
            std::ranges::max(faces_[first].outside, {}, [&](std::size_t point) {
                return height(faces_[first].corners, point);
            });
        std::vector<TriangleIndices> added;
        std::vector<std::size_t> loose;
        faces_[first].is_removed = true;
        for (std::vector<std::size_t> seen{first}; !seen.empty();) {
            Face& face = faces_[seen.back()];
            seen.pop_back();
            loose.insert(loose.end(), face.outside.begin(), face.outside.end());
            face.outside = std::vector<std::size_t>{};
            for (std::size_t i = 0; i < 3; ++i) {
                const Edge edge{face.corners[i], face.corners[(i + 1) % 3]};
                const std::size_t next = face_of_edge_.at({edge.second, edge.first});
                if (height(faces_[next].corners, apex) <= 0) {
                    added.push_back({edge.first, edge.second, apex});
                } else if (!std::exchange(faces_[next].is_removed, true)) {
                    seen.push_back(next);
                }
            }
        }
        add_faces(added, std::move(loose));
    }

    std::vector<GridPoint> points_;
    std::vector<Face> faces_;
    std::map<Edge, std::size_t> face_of_edge_;
};

}  // namespace

std::vector<TriangleIndices> convex_hull(std::span<const glm::dvec3> points) {
    return points.empty() ? std::vector<TriangleIndices>{} : HullBuilder{points}.build();
}

}  // namespace strafelab
