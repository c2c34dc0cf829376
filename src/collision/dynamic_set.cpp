#include "collision/dynamic_set.hpp"

#include "base/box.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace strafelab {
namespace {

/// How far a body can go before it has to be listed anew.
constexpr float spare_room = 48.0F;

float column_width(std::size_t grid) {
    return static_cast<float>(std::size_t{512} << 2 * grid);
}

/// All that lies beyond a million columns shares the outermost.
std::array<std::int32_t, 4> columns_at(Float4 place, std::size_t grid) {
    const Float4 limit{0x1p20F};
    const Float4 columns = place * Float4{1.0F / column_width(grid)};
    return (lesser(greater(columns, Float4{} - limit), limit) + limit).whole();
}

}  // namespace

std::size_t DynamicSet::bucket_of(const Column& column) const {
    const std::uint32_t mixed = static_cast<std::uint32_t>(column.x) * 0x9E3779B1U +
                                static_cast<std::uint32_t>(column.y) * 0x85EBCA77U +
                                column.grid * 0xC2B2AE3DU;
    return (mixed >> 8U) & (buckets_.size() - 1);
}

template <class Visit>
void DynamicSet::search(Float4 low, Float4 high, const Visit& visit) const {
    const auto touches = [low, high](const Entry& entry) {
        return all_of_xyz((entry.low <= high) & (low <= entry.high));
    };
    for (std::uint32_t grid = 0; grid < grid_count; ++grid) {
        if (counts_[grid] == 0) {
            continue;
        }
        // A body reaches up to half a column out of its own; the rest is for rounding.
        const Float4 reach{0.75F * column_width(grid)};
        const std::array<std::int32_t, 4> first = columns_at(low - reach, grid);
        const std::array<std::int32_t, 4> last = columns_at(high + reach, grid);
        const std::int64_t columns =
            std::int64_t{last[0] - first[0] + 1} * (last[1] - first[1] + 1);
        if (grid + 1 == grid_count || columns > std::ssize(entries_)) {
            for (Slot slot = 0; slot < entries_.size(); ++slot) {
                if (const Entry& entry = entries_[slot];
                    entry.layer != 0 && entry.column.grid == grid && touches(entry)) {
                    visit(slot);
                }
            }
            continue;
        }
        for (Column column{0, first[1], grid}; column.y <= last[1]; ++column.y) {
            for (column.x = first[0]; column.x <= last[0]; ++column.x) {
                for (Slot slot = buckets_[bucket_of(column)]; slot != no_slot;
                     slot = entries_[slot].next) {
                    if (touches(entries_[slot]) && entries_[slot].column == column) {
                        visit(slot);
                    }
                }
            }
        }
    }
}

void DynamicSet::search_in_order(const Box& box, Layers layers, Slot self,
                                 Callback<Slot> visit) const {
    // One full list at a time, so that any number can be sorted without allocating.
    for (Slot first = 0;;) {
        ScratchList<Slot, 64> found;
        search(Float4{box.min}, Float4{box.max}, [&](Slot slot) {
            if (slot < first || slot == self || (entries_[slot].layer & layers) == 0 ||
                !bodies_[slot].touches(box) || (found.full() && slot > found.back())) {
                return;
            }
            if (found.full()) {
                found.remove_last();
            }
            found.insert(std::lower_bound(found.begin(), found.end(), slot), slot);
        });
        std::for_each(found.begin(), found.end(), visit);
        if (!found.full()) {
            return;
        }
        first = found.back() + 1;
    }
}

void DynamicSet::resize(std::size_t count) {
    assert(count >= entries_.size());
    entries_.resize(count);
    bodies_.resize(count, {.present = false});
    if (buckets_.size() < 4 * count) {
        buckets_.assign(std::bit_ceil(4 * count), no_slot);
        for (Slot slot = 0; slot < count; ++slot) {
            if (entries_[slot].layer != 0) {
                link(slot);
            }
        }
    }
}

void DynamicSet::link(Slot slot) {
    entries_[slot].next = std::exchange(buckets_[bucket_of(entries_[slot].column)], slot);
}

void DynamicSet::insert(Slot slot, const Box& fat, Layers layer) {
    assert(entries_[slot].layer == 0 && layer != 0);
    const glm::vec3 size = extent(fat);
    std::uint32_t grid = 0;
    while (grid + 1 < grid_count && std::max(size.x, size.y) > column_width(grid)) {
        ++grid;
    }
    const std::array<std::int32_t, 4> column = columns_at(Float4{centre(fat)}, grid);
    Entry entry{Float4{fat.min}, Float4{fat.max}, {column[0], column[1], grid}};
    entry.layer = layer;
    search(entry.low, entry.high, [&](Slot other) {
        ++entries_[other].neighbours;
        ++entry.neighbours;
    });
    entries_[slot] = entry;
    ++counts_[grid];
    link(slot);
}

void DynamicSet::erase(Slot slot) {
    const Entry entry = std::exchange(entries_[slot], {});
    Slot* link = &buckets_[bucket_of(entry.column)];
    while (*link != slot) {
        assert(*link != no_slot);
        link = &entries_[*link].next;
    }
    *link = entry.next;
    --counts_[entry.column.grid];
    if (entry.neighbours > 0) {
        search(entry.low, entry.high, [this](Slot other) {
            assert(entries_[other].neighbours > 0);
            --entries_[other].neighbours;
        });
    }
}

void DynamicSet::place(Slot slot, const PosedBody& body, Layers layer, float reach) {
    bodies_[slot] = body;
    const Entry& entry = entries_[slot];
    const Box needed = body.present ? grown(body.bounds(), glm::vec3{reach}) : Box{};
    if (body.present && entry.layer == layer &&
        all_of_xyz((entry.low <= Float4{needed.min}) & (Float4{needed.max} <= entry.high))) {
        return;
    }
    if (entry.layer != 0) {
        erase(slot);
    }
    if (body.present) {
        insert(slot, grown(needed, glm::vec3{spare_room}), layer);
    }
}

}  // namespace strafelab
