#include "collision/hull.hpp"

#include "base/box.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

constexpr std::int32_t solid_leaf = hull_end(Contents::solid);

float height_over(const HullNode& node, glm::vec3 point) {
    return node.normal.x * point.x + node.normal.y * point.y + node.normal.z * point.z -
           node.distance;
}

// The descents branch on the side instead of indexing by it. Each tick takes nearly the same path
// as the last, so the branches are predicted and need not wait for each height.

std::int32_t leaf_at(const HullNode* nodes, std::int32_t at, glm::vec3 point) {
    while (at >= 0) {
        while (!(height_over(nodes[at], point) < 0.0F)) {
            at = nodes[at].children[0];
            if (at < 0) {
                return at;
            }
        }
        at = nodes[at].children[1];
    }
    return at;
}

/// A segment of a trace, and the fractions of the whole trace at which it begins and ends.
struct Segment {
    glm::vec3 from;
    glm::vec3 to;
    float begin;
    float end;

    [[nodiscard]] glm::vec3 point(float share) const { return from + share * (to - from); }
    [[nodiscard]] float fraction(float share) const { return begin + (end - begin) * share; }
};

/// Visits the leaves that a trace passes through, in order.
class HullTrace {
public:
    HullTrace(const HullNode* nodes, std::int32_t root) : nodes_(nodes), root_(root) {}

    /// Returns false if the walk is over.
    bool follow(std::int32_t at, const Segment& piece) {
        while (at >= 0) {
            const HullNode& node = nodes_[at];
            const float start = height_over(node, piece.from);
            const float end = height_over(node, piece.to);
            if (start < 0.0F && end < 0.0F) {
                at = node.children[1];
            } else if (start < 0.0F || end < 0.0F) {
                return cross(node, piece, start, end);
            } else {
                at = node.children[0];
            }
        }
        hit.starts_solid = hit.starts_solid || at == solid_leaf;
        hit.all_solid = hit.all_solid && at == solid_leaf;
        return true;
    }

    Hit hit{.all_solid = true};

private:
    bool cross(const HullNode& node, const Segment& piece, float start, float end) {
        constexpr double gap = 1.0 / 32.0;
        const bool behind = start < 0.0F;
        const float share = std::clamp(
            static_cast<float>((start + (behind ? gap : -gap)) / double{start - end}), 0.0F, 1.0F);
        const glm::vec3 cut = piece.point(share);
        const float fraction = piece.fraction(share);
        if (!follow(node.children[behind ? 1 : 0], {piece.from, cut, piece.begin, fraction})) {
            return false;
        }
        const std::int32_t beyond = node.children[behind ? 0 : 1];
        if (leaf_at(nodes_, beyond, cut) != solid_leaf) {
            return follow(beyond, {cut, piece.to, fraction, piece.end});
        }
        if (!hit.all_solid) {
            stop(piece, share, behind ? -node.normal : node.normal);
        }
        return false;
    }

    /// Backs off in tenths while the place is in solid.
    void stop(const Segment& piece, float share, glm::vec3 normal) {
        while (leaf_at(nodes_, root_, piece.point(share)) == solid_leaf && share - 0.1 >= 0.0) {
            share = static_cast<float>(share - 0.1);
        }
        hit.fraction = piece.fraction(share);
        hit.end = piece.point(share);
        hit.normal = normal;
    }

    const HullNode* nodes_;
    std::int32_t root_;
};

class Pruner {
public:
    Pruner(const HullNode* nodes, const Box& space, std::span<HullNode> room)
        : nodes_(nodes), middle_(centre(space)), half_(0.5F * extent(space)), room_(room) {}

    std::int32_t copy(std::int32_t at) {
        while (at >= 0 && !is_full) {
            const HullNode& node = nodes_[at];
            const float height = height_over(node, middle_);
            if (std::abs(height) < glm::dot(glm::abs(node.normal), half_) + 1.0F) {
                return keep(node);
            }
            at = node.children[height < 0.0F ? 1 : 0];
        }
        return at;
    }

    bool is_full = false;

private:
    std::int32_t keep(const HullNode& node) {
        const std::int32_t front = copy(node.children[0]);
        const std::int32_t back = copy(node.children[1]);
        if (front == back && front != solid_leaf) {
            return front;  // A plane with the same open space on both sides changes no hit.
        }
        is_full = is_full || count_ == room_.size();
        if (is_full) {
            return solid_leaf;
        }
        room_[count_] = {node.normal, node.distance, {front, back}};
        return static_cast<std::int32_t>(count_++);
    }

    const HullNode* nodes_;
    glm::vec3 middle_;
    glm::vec3 half_;
    std::span<HullNode> room_;
    std::size_t count_ = 0;
};

}  // namespace

void Hulls::move(glm::vec3 by) {
    bounds = moved(bounds, by);
    offset += by;
}

std::optional<std::size_t> hull_for(const HullTrees& trees, const Box& box) {
    for (std::size_t hull = 0; hull < trees.boxes.size(); ++hull) {
        if (extent(trees.boxes[hull]) == extent(box)) {
            return hull;
        }
    }
    return std::nullopt;
}

Contents contents_under(std::span<const HullNode> nodes, std::int32_t root, glm::vec3 point) {
    assert(root < std::ssize(nodes));
    return static_cast<Contents>(-1 - leaf_at(nodes.data(), root, point));
}

Hit trace_hull(std::span<const HullNode> nodes, std::int32_t root, glm::vec3 offset, glm::vec3 from,
               glm::vec3 to) {
    assert(root < std::ssize(nodes));
    HullTrace walk{nodes.data(), root};
    walk.follow(root, {from - offset, to - offset, 0.0F, 1.0F});
    Hit& hit = walk.hit;
    if (hit.fraction < 1.0F) {
        hit.end += offset;
        hit.contents = Contents::solid;
    } else {
        hit.end = to;
        hit.normal = glm::vec3{0.0F};
    }
    return hit;
}

void keep_earlier(Hit& best, const Hit& later) {
    const bool starts_solid = best.starts_solid || later.starts_solid;
    if (later.all_solid || (!best.all_solid && later.fraction < best.fraction)) {
        best = later;
    }
    best.starts_solid = starts_solid;
}

std::optional<std::int32_t> prune(std::span<const HullNode> nodes, std::int32_t root,
                                  const Box& space, std::span<HullNode> room) {
    assert(root < std::ssize(nodes));
    Pruner pruner{nodes.data(), space, room};
    const std::int32_t copy = pruner.copy(root);
    return pruner.is_full ? std::nullopt : std::optional{copy};
}

}  // namespace strafelab
