#include "formats/bsp/trees.hpp"

#include "collision/brush.hpp"

#include <glm/geometric.hpp>

namespace strafelab {
namespace {

struct Subtree {
    int depth = 0;  ///< 0 until it is known.
    std::uint64_t unfolded = 0;
};

/// A stored plane is rounded to floats, so one that cuts less than this off a cell is ignored.
constexpr double thinnest_cell = 0.01;

Plane opposite(const Plane& plane) {
    return {-plane.normal, -plane.distance};
}

/// How far a cell reaches in front of a plane.
double reach_past(const Polyhedron& cell, const Plane& plane) {
    double reach = -world_limit;
    for (const Facet& facet : cell.facets) {
        for (const glm::dvec3& corner : facet.corners) {
            reach = std::max(reach, glm::dot(plane.normal, corner) - plane.distance);
        }
    }
    return reach;
}

}  // namespace

void check_trees(std::span<const HullNode> nodes, const Lump& lump) {
    constexpr std::uint64_t most_sharing = 32;
    std::vector<Subtree> known(nodes.size());
    const auto under = [&known](std::int32_t child) {
        return child < 0 ? Subtree{1, 0} : known[static_cast<std::size_t>(child)];
    };
    std::vector<std::size_t> path;
    for (std::size_t top = 0; top < nodes.size(); ++top) {
        for (path = {top}; !path.empty();) {
            const auto [front, back] = nodes[path.back()].children;
            if (under(front).depth == 0 || under(back).depth == 0) {
                path.push_back(static_cast<std::size_t>(under(front).depth == 0 ? front : back));
            } else {
                known[path.back()] = {1 + std::max(under(front).depth, under(back).depth),
                                      1 + under(front).unfolded + under(back).unfolded};
                if (known[path.back()].unfolded > most_sharing * nodes.size()) {
                    lump[path.back()].fail("its shared subtrees unfold past the limit of " +
                                           std::to_string(most_sharing) + " times the lump");
                }
                path.pop_back();
            }
            if (path.size() > HullTrees::deepest || known[top].depth > HullTrees::deepest) {
                lump[top].fail("its tree has a cycle, or is deeper than the limit of " +
                               std::to_string(HullTrees::deepest));
            }
        }
    }
}

void cut_cells(std::span<const HullNode> nodes, std::int32_t root, const Box& space,
               const Lump& budget, const std::function<void(const Polyhedron&, Contents)>& visit) {
    constexpr std::int32_t empty_end = hull_end(Contents::empty);
    std::vector<std::pair<std::int32_t, Polyhedron>> waiting;
    waiting.emplace_back(root, intersect(box_planes(space)));
    while (!waiting.empty()) {
        auto [at, cell] = std::move(waiting.back());
        waiting.pop_back();
        if (at == empty_end || cell.facets.size() < 4) {
            continue;
        }
        budget.spend(cell.facets.size() * (128 + cell.facets.size()));
        if (at < 0) {
            visit(cell, static_cast<Contents>(-1 - at));
            continue;
        }
        const HullNode& node = nodes[static_cast<std::size_t>(at)];
        const auto [front, back] = node.children;
        const double length = glm::length(glm::dvec3{node.normal});
        const Plane plane{glm::dvec3{node.normal} / length, double{node.distance} / length};
        if (reach_past(cell, plane) < thinnest_cell) {
            waiting.emplace_back(back, std::move(cell));
        } else if (reach_past(cell, opposite(plane)) < thinnest_cell) {
            waiting.emplace_back(front, std::move(cell));
        } else {
            if (back != empty_end) {
                waiting.emplace_back(back, part_behind(cell, plane));
            }
            if (front != empty_end) {
                waiting.emplace_back(front, part_behind(std::move(cell), opposite(plane)));
            }
        }
    }
}

}  // namespace strafelab
