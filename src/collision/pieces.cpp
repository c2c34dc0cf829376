#include "collision/pieces.hpp"

#include "base/box.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>
#include <numeric>

namespace strafelab {
namespace {

constexpr std::uint32_t no_number = std::numeric_limits<std::uint32_t>::max();

/// For each point, the first that is in the same place.
std::vector<std::uint32_t> welded(std::span<const glm::vec3> points) {
    std::vector<std::uint32_t> table(std::bit_ceil(2 * points.size() + 1), no_number);
    std::vector<std::uint32_t> firsts(points.size());
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        std::uint64_t hash = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const auto bits = std::bit_cast<std::uint32_t>(points[i][axis] + 0.0F);  // Never -0.
            hash = (std::rotl(hash, 32) ^ bits) * 0x9E3779B97F4A7C15U;
        }
        auto slot = static_cast<std::size_t>(hash >> 32U) & (table.size() - 1);
        while (table[slot] != no_number && points[table[slot]] != points[i]) {
            slot = (slot + 1) & (table.size() - 1);
        }
        // A point that no triangle uses may be NaN, which nothing equals, so it is not listed.
        firsts[i] = std::min(table[slot], i);
        table[slot] = std::isnan(points[i].x + points[i].y + points[i].z) ? table[slot] : firsts[i];
    }
    return firsts;
}

/// One triangle's use of an edge.
struct EdgeUse {
    std::uint32_t high_end = 0;  ///< The end that has the higher number.
    std::uint32_t user = 0;      ///< Twice the triangle's number, plus 1 if it runs to that end.

    [[nodiscard]] std::uint32_t triangle() const { return user / 2; }
};

/// The uses of all a mesh's edges, sorted by edge.
class Edges {
public:
    Edges(std::span<const glm::vec3> points, std::span<const std::uint32_t> indices)
        : ends_(points.size() + 1) {
        const std::vector<std::uint32_t> point_of = welded(points);
        const auto for_each_use = [&](auto visit) {
            for (std::uint32_t triangle = 0; triangle < indices.size() / 3; ++triangle) {
                const std::span corners = indices.subspan(std::size_t{3} * triangle, 3);
                const std::uint32_t a = point_of[corners[0]];
                const std::uint32_t b = point_of[corners[1]];
                const std::uint32_t c = point_of[corners[2]];
                if (a == b || b == c || c == a) {
                    continue;
                }
                for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
                    visit(std::min(from, to),
                          EdgeUse{std::max(from, to), 2 * triangle + (from < to ? 1 : 0)});
                }
            }
        };
        // A counting sort by the lower end, and then each point's few uses by the higher.
        for_each_use([this](std::uint32_t low_end, EdgeUse /*use*/) { ++ends_[low_end + 1]; });
        std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
        uses_.resize(ends_.back());
        for_each_use([this](std::uint32_t low_end, EdgeUse use) { uses_[ends_[low_end]++] = use; });
        EdgeUse* first = uses_.data();
        for (const std::uint32_t end : ends_) {
            std::sort(first, uses_.data() + end,
                      [](EdgeUse a, EdgeUse b) { return a.high_end < b.high_end; });
            first = uses_.data() + end;
        }
    }

    /// Calls `visit(uses)` for each edge.
    template <class Visit>
    void for_each(Visit visit) const {
        std::uint32_t first = 0;
        for (const std::uint32_t end : ends_) {
            while (first < end) {
                std::uint32_t next = first + 1;
                while (next < end && uses_[next].high_end == uses_[first].high_end) {
                    ++next;
                }
                visit(std::span{uses_}.subspan(first, next - first));
                first = next;
            }
        }
    }

private:
    std::vector<std::uint32_t> ends_;  ///< For each point, where the uses that start there end.
    std::vector<EdgeUse> uses_;
};

/// Disjoint sets of triangles. Each is named by its first.
class TriangleSets {
public:
    explicit TriangleSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    [[nodiscard]] std::uint32_t set_of(std::uint32_t triangle) {
        while (parents_[triangle] != triangle) {
            triangle = parents_[triangle] = parents_[parents_[triangle]];
        }
        return triangle;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = set_of(a);
        b = set_of(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> parents_;
};

using Flaws = std::uint8_t;
constexpr Flaws open_edge = 1;      ///< A set uses an edge an odd number of times.
constexpr Flaws mixed_winding = 2;  ///< It uses an edge more often one way than the other.

/// The flaws of each set, from the edges that can have any.
std::vector<Flaws> flaws_of(TriangleSets& sets, std::size_t triangles,
                            std::span<const std::span<const EdgeUse>> edges) {
    std::vector<Flaws> flaws(triangles);
    std::vector<std::int32_t> balances(triangles);
    for (const std::span<const EdgeUse> uses : edges) {
        for (const EdgeUse use : uses) {
            balances[sets.set_of(use.triangle())] += use.user % 2 == 0 ? 1 : -1;
        }
        for (const EdgeUse use : uses) {
            const std::uint32_t set = sets.set_of(use.triangle());
            if (balances[set] != 0) {
                flaws[set] |= balances[set] % 2 != 0 ? open_edge : mixed_winding;
                balances[set] = 0;
            }
        }
    }
    return flaws;
}

}  // namespace

Pieces pieces_of(std::span<const glm::vec3> points, std::span<const std::uint32_t> indices) {
    const std::size_t triangles = indices.size() / 3;
    const Edges edges{points, indices};
    TriangleSets sets{triangles};
    std::vector<std::span<const EdgeUse>> unusual;  // All but those with one use each way.
    edges.for_each([&](std::span<const EdgeUse> uses) {
        if (uses.size() == 2) {
            sets.join(uses[0].triangle(), uses[1].triangle());
        }
        if (uses.size() != 2 || uses[0].user % 2 == uses[1].user % 2) {
            unusual.push_back(uses);
        }
    });

    // Where more than two triangles meet, as between boxes side by side, it is not clear which
    // belong together. A set that is closed already stays apart, and the others are joined.
    std::vector<Flaws> flaws = flaws_of(sets, triangles, unusual);
    for (const std::span<const EdgeUse> uses : unusual) {
        std::uint32_t last_open = no_number;
        for (const EdgeUse use : uses) {
            if ((flaws[sets.set_of(use.triangle())] & open_edge) != 0) {
                sets.join(use.triangle(), last_open == no_number ? use.triangle() : last_open);
                last_open = use.triangle();
            }
        }
    }
    flaws = flaws_of(sets, triangles, unusual);

    Pieces found{{}, std::vector<std::uint32_t>(triangles)};
    std::vector<double> volumes;  // Times 6, and negative if it is wound inward.
    for (std::uint32_t triangle = 0; triangle < triangles; ++triangle) {
        const std::uint32_t set = sets.set_of(triangle);
        assert(set <= triangle);
        if (set == triangle) {
            found.of_triangle[set] = static_cast<std::uint32_t>(found.pieces.size());
            found.pieces.push_back({no_box(), (flaws[set] & open_edge) == 0});
            volumes.push_back(0.0);
        }
        const std::uint32_t number = found.of_triangle[triangle] = found.of_triangle[set];
        const glm::vec3 a = points[indices[std::size_t{3} * triangle]];
        const glm::vec3 b = points[indices[std::size_t{3} * triangle + 1]];
        const glm::vec3 c = points[indices[std::size_t{3} * triangle + 2]];
        Box& bounds = found.pieces[number].bounds;
        bounds = united(bounds, {glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)});
        if (flaws[set] == 0) {
            const glm::dvec3 apex{points[indices[std::size_t{3} * set]]};
            volumes[number] += glm::dot(glm::dvec3{a} - apex,
                                        glm::cross(glm::dvec3{b} - apex, glm::dvec3{c} - apex));
            found.pieces[number].may_be_solid = volumes[number] > 0.0;
        }
    }
    return found;
}

bool is_above(const std::array<glm::vec3, 3>& corners, glm::vec3 point) {
    int turns = 0;
    double height = 0.0;
    for (std::size_t i = 0; i < 3; ++i) {
        // Seen from above. Two triangles that share an edge get exactly opposite areas for it.
        const glm::dvec3 a = glm::dvec3{corners[(i + 1) % 3]} - glm::dvec3{point};
        const glm::dvec3 b = glm::dvec3{corners[(i + 2) % 3]} - glm::dvec3{point};
        const double area = a.x * b.y - a.y * b.x;
        // On the edge's line, the point is moved a little along x, and far less along y.
        const double nudged = a.y != b.y ? a.y - b.y : b.x - a.x;
        turns += static_cast<int>(glm::sign(area != 0.0 ? area : nudged));
        height += area * (double{corners[i].z} - double{point.z});
    }
    return std::abs(turns) == 3 && height * turns > 0.0;
}

}  // namespace strafelab
