#include "collision/grid.hpp"

#include "base/box.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace strafelab {
namespace {

constexpr float smallest_region = 512.0F;
constexpr float smallest_cell = 64.0F;

// Budgets that keep the grid's size in proportion to the number of boxes, however they lie.
constexpr std::size_t spare_regions = 4096;
constexpr std::size_t regions_per_box = 32;
constexpr std::size_t cells_per_box = 64;
constexpr std::size_t cell_entries_per_box = 48;

/// A query that crosses more regions than this reads the list of all boxes instead.
constexpr std::uint32_t max_regions_read = 64;

using Members = std::vector<std::uint32_t>;

/// A block of equal cubes.
struct Lattice {
    glm::vec3 corner{0.0F};
    float size = 1.0F;
    glm::uvec3 counts{1};
};

std::size_t cube_count(glm::uvec3 counts) {
    return std::size_t{counts.x} * counts.y * counts.z;
}

glm::uvec3 cube_at(const Lattice& lattice, glm::vec3 point) {
    return glm::clamp((point - lattice.corner) / lattice.size, glm::vec3{0.0F},
                      glm::vec3{lattice.counts - 1U});
}

}  // namespace

class Grid::Builder {
public:
    Builder(Grid& grid, std::span<const Box> boxes) : grid_(grid), boxes_(boxes) {}

    void build() {
        Members all(boxes_.size());
        std::iota(all.begin(), all.end(), 0U);
        grid_.everything_ = pack(all);

        const Lattice regions = choose_regions(all);
        grid_.corner_ = Float4{regions.corner};
        grid_.scale_ = Float4{static_cast<float>(1U << max_depth) / regions.size};
        grid_.last_position_ = Float4{glm::vec3{(regions.counts << max_depth) - 1U}};

        grid_.counts_ = regions.counts;

        const std::vector<Members> members = sort_into(regions, all);
        for (std::size_t i = 0; i < members.size(); ++i) {
            const glm::uvec3 counts = regions.counts;
            const glm::vec3 at{i % counts.x, i / counts.x % counts.y, i / counts.x / counts.y};
            add_region({regions.corner + at * regions.size, regions.size}, members[i]);
        }
    }

private:
    /// The extra unit covers the rounding of a query's position.
    [[nodiscard]] Box loose(std::uint32_t index) const {
        return grown(boxes_[index], quick_span / 2.0F + 1.0F);
    }

    [[nodiscard]] std::size_t entry_count(const Lattice& lattice, const Members& members) const {
        std::size_t entries = 0;
        for (const std::uint32_t index : members) {
            const Box box = loose(index);
            entries += cube_count(cube_at(lattice, box.max) - cube_at(lattice, box.min) + 1U);
        }
        return entries;
    }

    [[nodiscard]] Lattice choose_regions(const Members& all) const {
        Box bounds = all.empty() ? Box{} : no_box();
        for (const std::uint32_t index : all) {
            bounds = united(bounds, loose(index));
        }
        const std::size_t budget = spare_regions + regions_per_box * all.size();
        Lattice regions{glm::floor(bounds.min), smallest_region};
        for (;; regions.size *= 2.0F) {
            regions.counts = glm::uvec3{(bounds.max - regions.corner) / regions.size} + 1U;
            if (cube_count(regions.counts) <= budget && entry_count(regions, all) <= budget) {
                return regions;
            }
        }
    }

    [[nodiscard]] std::vector<Members> sort_into(const Lattice& lattice,
                                                 const Members& members) const {
        std::vector<Members> cubes(cube_count(lattice.counts));
        for (const std::uint32_t index : members) {
            const glm::uvec3 first = cube_at(lattice, loose(index).min);
            const glm::uvec3 last = cube_at(lattice, loose(index).max);
            for (std::uint32_t z = first.z; z <= last.z; ++z) {
                for (std::uint32_t y = first.y; y <= last.y; ++y) {
                    for (std::uint32_t x = first.x; x <= last.x; ++x) {
                        cubes[(z * lattice.counts.y + y) * lattice.counts.x + x].push_back(index);
                    }
                }
            }
        }
        return cubes;
    }

    void add_region(Lattice cells, const Members& members) {
        assert(cells.counts == glm::uvec3{1});
        Region region{pack(members), static_cast<std::uint32_t>(grid_.cells_.size())};
        while (members.size() > 4 && region.depth < max_depth && cells.size > smallest_cell) {
            const Lattice finer{cells.corner, cells.size / 2.0F, cells.counts * 2U};
            if (cube_count(finer.counts) > cells_per_box * members.size() ||
                entry_count(finer, members) > cell_entries_per_box * members.size()) {
                break;
            }
            cells = finer;
            ++region.depth;
        }
        for (const Members& cell : sort_into(cells, members)) {
            grid_.cells_.push_back(pack(cell));
        }
        grid_.regions_.push_back(region);
    }

    List pack(const Members& members) {
        if (members == last_members_) {
            return last_list_;
        }
        std::vector<Block>& blocks = grid_.blocks_;
        last_members_ = members;
        last_list_.begin = static_cast<std::uint32_t>(blocks.size());
        for (std::size_t first = 0; first < members.size(); first += 4) {
            std::array<glm::vec3, 4> low{};
            std::array<glm::vec3, 4> high{};
            std::array<std::uint32_t, 4> index{};
            for (std::size_t lane = 0; lane < 4; ++lane) {
                // A spare lane holds a box that touches nothing.
                const bool used = first + lane < members.size();
                index[lane] = members[used ? first + lane : first];
                const Box box = used ? boxes_[index[lane]] : no_box();
                low[lane] = box.min;
                high[lane] = box.max;
            }
            blocks.push_back({gather(low), gather(high), index});
        }
        last_list_.end = static_cast<std::uint32_t>(blocks.size());
        return last_list_;
    }

    Grid& grid_;
    std::span<const Box> boxes_;
    // Neighbouring cells often hold the same boxes, and then share one list.
    Members last_members_;
    List last_list_;
};

Grid::Grid(std::span<const Box> boxes) {
    Builder{*this, boxes}.build();
    cells_.shrink_to_fit();
    blocks_.shrink_to_fit();
}

Grid::List Grid::first_list(Float4 low, Float4 high, Cursor& cursor) const {
    const glm::uvec3 first = position_of(low) >> max_depth;
    const glm::uvec3 last = glm::max(first, position_of(high) >> max_depth);
    if (cube_count(last - first + 1U) > max_regions_read) {
        cursor = {};
        return everything_;
    }
    cursor = {first, last, first};
    return region_at(first).all;
}

bool Grid::next_list(Cursor& cursor, List& list) const {
    for (int axis = 0; axis < 3; ++axis) {
        if (cursor.at[axis] < cursor.last[axis]) {
            ++cursor.at[axis];
            list = region_at(cursor.at).all;
            return true;
        }
        cursor.at[axis] = cursor.first[axis];
    }
    return false;
}

std::vector<std::size_t> first_touching(std::span<const Box> boxes) {
    std::vector<std::size_t> firsts(boxes.size());
    std::iota(firsts.begin(), firsts.end(), std::size_t{0});
    const auto first_of = [&firsts](std::size_t i) {
        while (firsts[i] != i) {
            i = firsts[i] = firsts[firsts[i]];
        }
        return i;
    };
    const Grid grid{boxes};
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        grid.for_each_overlap(Float4{boxes[i].min}, Float4{boxes[i].max}, [&](std::size_t other) {
            const auto [low, high] = std::minmax({first_of(other), first_of(i)});
            firsts[high] = low;
        });
    }
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        firsts[i] = first_of(i);
    }
    return firsts;
}

}  // namespace strafelab
