#include "collision/clusters.hpp"

#include "collision/grid.hpp"

#include <algorithm>
#include <numeric>

namespace strafelab {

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
