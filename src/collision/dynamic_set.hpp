#pragma once

// The broad phase for bodies that may go anywhere: players, crates, and a user's movers and
// triggers. (A level's doors and lifts keep to a known range, and are in a `Grid`.)
//
// Each body is listed with a "fat" box that has room to spare, so that most moves change nothing
// here. Each also knows how many other fat boxes its own touches. For a body that is by itself, a
// query around it is then one comparison.

#include "collision/posed_body.hpp"

#include <array>
#include <cassert>
#include <cstdint>
#include <limits>
#include <vector>

namespace strafelab {

/// A body's place in a `DynamicSet`.
using Slot = std::uint32_t;
constexpr Slot no_slot = std::numeric_limits<Slot>::max();

/// Each body is on one layer, and a query names the layers that it is to find, a bit for each.
using Layers = std::uint8_t;

/// What a query finds depends only on where the bodies are, and not on how they came there.
class DynamicSet {
public:
    /// New slots are empty. Only this allocates.
    void resize(std::size_t count);

    /// Puts a body in a slot or moves it; one that is not `present` empties the slot. Queries
    /// within `reach` of it are the quick ones.
    void place(Slot slot, const PosedBody& body, Layers layer, float reach);

    [[nodiscard]] const PosedBody& operator[](Slot slot) const {
        assert(slot < bodies_.size());
        return bodies_[slot];
    }

    /// True only if no other body, on any layer, is in a box that lies near this one.
    [[nodiscard]] bool is_alone(Slot slot, const Box& box) const {
        const Entry& entry = entries_[slot];
        return entry.neighbours == 0 &&
               all_of_xyz((entry.low <= Float4{box.min}) & (Float4{box.max} <= entry.high));
    }

    /// Calls `visit(slot)`, in order, for each body but `self` whose bounds touch the box. `visit`
    /// must not move any. `self` may be `no_slot`.
    void for_each_in(const Box& box, Layers layers, Slot self, Callback<Slot> visit) const {
        if (self == no_slot || !is_alone(self, box)) {
            search_in_order(box, layers, self, visit);
        }
    }

private:
    /// The grids have columns of 512 units, 2048 and so on. A body is in the column that holds its
    /// centre, in the finest grid whose columns are as wide as it is.
    static constexpr std::size_t grid_count = 7;

    struct Column {
        std::int32_t x = 0;
        std::int32_t y = 0;
        std::uint32_t grid = 0;

        bool operator==(const Column&) const = default;
    };

    struct Entry {
        // The fat box. `high` is below `low` while the slot is empty.
        Float4 low{1.0F};
        Float4 high;
        Column column;
        Slot next = no_slot;  ///< In the same bucket.
        std::uint32_t neighbours = 0;
        Layers layer = 0;  ///< 0 while the slot is empty.
    };

    /// Calls `visit(slot)` once, in any order, for each listed body whose fat box touches the box.
    template <class Visit>
    void search(Float4 low, Float4 high, const Visit& visit) const;
    void search_in_order(const Box& box, Layers layers, Slot self, Callback<Slot> visit) const;

    [[nodiscard]] std::size_t bucket_of(const Column& column) const;
    void link(Slot slot);
    void insert(Slot slot, const Box& fat, Layers layer);
    void erase(Slot slot);

    std::vector<Entry> entries_;
    std::vector<PosedBody> bodies_;
    std::vector<Slot> buckets_;  ///< A hash table of the columns. Its size is a power of two.
    std::array<std::uint32_t, grid_count> counts_{};  ///< Of the bodies in each grid.
};

/// A `DynamicSet` as one of its bodies sees it.
struct DynamicView {
    const DynamicSet* set = nullptr;  ///< Null if there are no dynamic bodies.
    Slot self = no_slot;
    Layers solid = 0;  ///< The layers that stop it.
};

}  // namespace strafelab
