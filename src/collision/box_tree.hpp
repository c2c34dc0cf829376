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

/// The volume that a moving box passes through, padded by `spare`.
class Corridor {
public:
    Corridor(const Path& path, float spare);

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

    /// Calls `visit(index)` once for each box that touches the corridor.
    template <class Visit>
    void for_each_in(const Corridor& corridor, Visit visit) const {
        if (levels_.empty()) {
            return;
        }
        // The lanes that are still to be entered, four bits for each level on the way down.
        assert(levels_.size() <= 16 && levels_.back().size() == 1);
        std::uint64_t waiting = corridor.touches(levels_.back().front());
        std::size_t level = levels_.size() - 1;
        std::size_t node = 0;
        while (waiting != 0) {
            if ((waiting & all_lanes) == 0) {
                waiting >>= 4U;
                node /= 4;
                ++level;
                continue;
            }
            const std::size_t child =
                4 * node + static_cast<std::size_t>(std::countr_zero(waiting));
            waiting &= waiting - 1;
            if (level == 0) {
                visit(static_cast<std::uint32_t>(child));
            } else {
                node = child;
                waiting = waiting << 4U | corridor.touches(levels_[--level][node]);
            }
        }
    }

private:
    std::vector<std::vector<Box4>> levels_;  ///< From the boxes themselves up to one node.
    Box bounds_;
};

}  // namespace strafelab
