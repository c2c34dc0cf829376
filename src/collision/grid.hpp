#pragma once

#include "base/lanes.hpp"

#include <strafelab/collider.hpp>

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace strafelab {

/// Finds the boxes, out of many fixed ones, that overlap a given box.
///
/// Space is cut into equal regions, and each region into as many cells as its boxes call for.
/// Cells are loose: each lists every box within half of `quick_span` of it, so a query the size of
/// a moving player reads the one cell that holds its centre. A list stores the boxes themselves,
/// four to a block, and is tested without following a pointer.
class Grid {
public:
    /// The size of the largest query that one cell answers: several ticks of the default box at
    /// running speed, with room for a step.
    static constexpr glm::vec3 quick_span{64.0F, 64.0F, 96.0F};

    explicit Grid(std::span<const Box> boxes);

    /// Calls `visit(index)` at least once for each box that touches the box from `low` to `high`.
    template <class Visit>
    void for_each_overlap(Float4 low, Float4 high, Visit visit) const {
        const Vec3x4 from = spread(low);
        const Vec3x4 to = spread(high);
        Cursor cursor;
        const bool small = all_of_xyz(high - low <= Float4{quick_span});
        List list = small ? cell_at((low + high) * Float4{0.5F}) : first_list(low, high, cursor);
        do {
            assert(list.begin <= list.end && list.end <= blocks_.size());
            const Block* const end = blocks_.data() + list.end;
            for (const Block* block = blocks_.data() + list.begin; block != end; ++block) {
                const Mask4 touching = (block->min.x <= to.x) & (from.x <= block->max.x) &
                                       (block->min.y <= to.y) & (from.y <= block->max.y) &
                                       (block->min.z <= to.z) & (from.z <= block->max.z);
                for (LaneBits lanes = touching.bits(); lanes != 0; lanes &= lanes - 1) {
                    visit(block->index[static_cast<std::size_t>(std::countr_zero(lanes))]);
                }
            }
        } while (!small && next_list(cursor, list));
    }

private:
    struct Block {
        Vec3x4 min;
        Vec3x4 max;
        std::array<std::uint32_t, 4> index{};
    };

    /// A range of `blocks_`.
    struct List {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    struct Region {
        List all;
        std::uint32_t first_cell = 0;
        std::uint32_t depth = 0;  ///< It has 2^depth cells along each axis.
    };

    /// Where a large query is on its way through the regions.
    struct Cursor {
        glm::uvec3 first{0};
        glm::uvec3 last{0};
        glm::uvec3 at{0};
    };

    class Builder;

    /// Positions are counted in the smallest cells there can be.
    static constexpr std::uint32_t max_depth = 5;

    /// A point outside the grid counts as being at the nearest place inside.
    [[nodiscard]] glm::uvec3 position_of(Float4 point) const {
        const auto whole =
            lesser(greater((point - corner_) * scale_, Float4{}), last_position_).whole();
        return {whole[0], whole[1], whole[2]};
    }

    [[nodiscard]] const Region& region_at(glm::uvec3 at) const {
        assert(at.x < counts_.x && at.y < counts_.y && at.z < counts_.z);
        return regions_[(at.z * counts_.y + at.y) * counts_.x + at.x];
    }

    [[nodiscard, gnu::always_inline]] List cell_at(Float4 point) const {
        const glm::uvec3 position = position_of(point);
        const Region& region = region_at(position >> max_depth);
        const glm::uvec3 cell = (position & ((1U << max_depth) - 1)) >> (max_depth - region.depth);
        return cells_[region.first_cell + (((cell.z << region.depth) + cell.y) << region.depth) +
                      cell.x];
    }

    [[nodiscard]] List first_list(Float4 low, Float4 high, Cursor& cursor) const;
    bool next_list(Cursor& cursor, List& list) const;

    Float4 corner_;
    Float4 scale_;
    Float4 last_position_;

    glm::uvec3 counts_{1};
    List everything_;
    std::vector<Region> regions_;
    std::vector<List> cells_;
    std::vector<Block> blocks_;
};

/// For each box, the lowest index in its connected group of touching boxes.
[[nodiscard]] std::vector<std::size_t> first_touching(std::span<const Box> boxes);

}  // namespace strafelab
