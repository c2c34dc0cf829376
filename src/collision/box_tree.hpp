#pragma once

#include "collision/packed_brush.hpp"

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

namespace strafelab {

/// Four boxes, one to a lane.
struct Box4 {
    Vec3x4 min;
    Vec3x4 max;
};

/// The first four boxes, or as many as there are.
[[nodiscard]] Box4 box4_of(std::span<const Box> boxes);

/// The volume that a moving box passes through, padded by `spare`.
class Corridor {
public:
    Corridor(const Path& path, float spare);

    [[nodiscard]] const Box4& bounds() const { return bounds_; }

    [[nodiscard]] LaneBits touches(const Box4& boxes) const {
        const LaneBits lanes = ((boxes.min.x <= bounds_.max.x) & (bounds_.min.x <= boxes.max.x) &
                                (boxes.min.y <= bounds_.max.y) & (bounds_.min.y <= boxes.max.y) &
                                (boxes.min.z <= bounds_.max.z) & (bounds_.min.z <= boxes.max.z))
                                   .bits();
        return is_long_ && lanes != 0 ? lanes & passes(boxes) : lanes;
    }

private:
    /// A separating-axis test, because the bounds of a long diagonal path are mostly empty.
    [[nodiscard]] LaneBits passes(const Box4& boxes) const;

    Box4 bounds_;
    Float4 middle_;
    Float4 way_;
    Float4 half_;
    bool is_long_;
};

/// Finds the boxes, out of millions, that touch a corridor. Unlike a `Grid` it is quick to build
/// and small: node i holds the bounds of nodes 4i to 4i + 3 of the level below, and nothing else.
class BoxTree {
public:
    struct Item {
        glm::vec3 centre{0.0F};
        std::uint32_t index = 0;
    };

    /// Orders items so that each aligned run of 4, 16, 64 and so on lies close together. Standard
    /// libraries differ in the order that they give, so no result may depend on it.
    static void arrange(std::span<Item> items);

    /// It is quick only if the boxes have been arranged.
    explicit BoxTree(std::span<const Box> boxes = {});

    [[nodiscard]] const Box& bounds() const { return bounds_; }

    /// One of the boxes, at height 0, or all those under four branches of the height below.
    struct Branch {
        std::uint32_t height = 0;
        std::uint32_t index = 0;

        [[nodiscard]] Branch child(int lane) const {
            assert(height > 0);
            return {height - 1, 4 * index + static_cast<std::uint32_t>(lane)};
        }
    };

    /// The tree must not be empty.
    [[nodiscard]] Branch root() const {
        assert(!levels_.empty() && levels_.size() <= 16 && levels_.back().size() == 1);
        return {static_cast<std::uint32_t>(levels_.size()), 0};
    }

    /// The bounds of a branch's children.
    [[nodiscard]] const Box4& children_of(Branch branch) const {
        assert(branch.height - 1 < levels_.size() &&
               branch.index < levels_[branch.height - 1].size());
        return levels_[branch.height - 1][branch.index];
    }

    [[nodiscard]] Box bounds_of(Branch branch) const;

    /// Calls `visit(index)` once for each box that touches the corridor, which it may shorten.
    template <class Visit>
    void for_each_in(const Corridor& corridor, Visit visit) const {
        if (!levels_.empty()) {
            for_each_under(root(), corridor, visit);
        }
    }

    /// The same, for the boxes of a branch that touches the corridor.
    template <class Visit>
    void for_each_under(Branch top, const Corridor& corridor, Visit visit) const {
        // The lanes that are still to be entered, four bits for each level on the way down.
        std::uint64_t waiting = 1U << top.index % 4;
        Branch parent{top.height + 1, top.index / 4};
        do {
            while ((waiting & all_lanes) == 0) {
                waiting >>= 4U;
                parent = {parent.height + 1, parent.index / 4};
            }
            const Branch branch = parent.child(std::countr_zero(waiting));
            waiting &= waiting - 1;
            if (branch.height == 0) {
                visit(branch.index);
            } else {
                parent = branch;
                waiting = waiting << 4U | corridor.touches(children_of(branch));
            }
        } while (waiting != 0);
    }

private:
    std::vector<std::vector<Box4>> levels_;  ///< From the boxes themselves up to one node.
    Box bounds_;
};

}  // namespace strafelab
