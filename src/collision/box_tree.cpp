#include "collision/box_tree.hpp"

#include "base/box.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {

Corridor::Corridor(const Path& path, float spare)
    : bounds_{spread(lesser(path.from, path.to) + path.box_min - Float4{spare}),
              spread(greater(path.from, path.to) + path.box_max + Float4{spare})},
      middle_((path.from + path.to + path.box_min + path.box_max) * Float4{0.5F}),
      way_(path.to - path.from),
      half_((path.box_max - path.box_min) * Float4{0.5F} + Float4{spare + 1.0F}),
      // On a path longer than the world, rounding errors would exceed the spare room.
      is_long_(!all_of_xyz(abs(way_) <= Float4{128.0F}) && all_of_xyz(abs(way_) <= Float4{1e6F})) {}

LaneBits Corridor::passes(const Box4& boxes) const {
    assert(is_long_);
    const Float4 half{0.5F};
    const Vec3x4 way = spread(way_);
    const Vec3x4 apart = (boxes.min + boxes.max) * half - spread(middle_);
    const Vec3x4 reach = (boxes.max - boxes.min) * half + spread(half_);
    const auto meet_in = [&](Float4 Vec3x4::*a, Float4 Vec3x4::*b) {
        return abs(apart.*a * way.*b - apart.*b * way.*a) <=
               reach.*a * abs(way.*b) + reach.*b * abs(way.*a);
    };
    return (meet_in(&Vec3x4::x, &Vec3x4::y) & meet_in(&Vec3x4::y, &Vec3x4::z) &
            meet_in(&Vec3x4::z, &Vec3x4::x))
        .bits();
}

Box4 box4_of(std::span<const Box> boxes) {
    // NaN fails every comparison, so an unused lane never touches a corridor.
    const glm::vec3 unused{std::numeric_limits<float>::quiet_NaN()};
    std::array lows{unused, unused, unused, unused};
    std::array<glm::vec3, 4> highs{};
    for (std::size_t lane = 0; lane < std::min<std::size_t>(boxes.size(), 4); ++lane) {
        lows[lane] = boxes[lane].min;
        highs[lane] = boxes[lane].max;
    }
    return {gather(lows), gather(highs)};
}

void BoxTree::arrange(std::span<Item> items) {
    std::vector<std::span<Item>> parts{items};
    while (!parts.empty()) {
        const std::span<Item> part = parts.back();
        parts.pop_back();
        if (part.size() <= 4) {
            continue;
        }
        Float4 low{part.front().centre};
        Float4 high = low;
        for (const Item& item : part) {
            low = lesser(low, Float4{item.centre});
            high = greater(high, Float4{item.centre});
        }
        const glm::vec3 size = (high - low).xyz();
        const int wider = size.x < size.y ? 1 : 0;
        const int axis = size[wider] < size.z ? 2 : wider;
        const std::size_t half = std::bit_floor(part.size() - 1);
        std::nth_element(
            part.begin(), part.begin() + static_cast<std::ptrdiff_t>(half), part.end(),
            [axis](const Item& a, const Item& b) { return a.centre[axis] < b.centre[axis]; });
        parts.push_back(part.subspan(half));
        parts.push_back(part.first(half));
    }
}

BoxTree::BoxTree(std::span<const Box> boxes) : bounds_(no_box()) {
    std::vector<Box> below;
    while (!boxes.empty()) {
        std::vector<Box4>& level = levels_.emplace_back((boxes.size() + 3) / 4);
        std::vector<Box> unions(level.size(), no_box());
        for (std::size_t node = 0; node < level.size(); ++node) {
            level[node] = box4_of(boxes.subspan(4 * node));
        }
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            unions[index / 4] = united(unions[index / 4], boxes[index]);
        }
        if (level.size() == 1) {
            bounds_ = unions.front();
            break;
        }
        below = std::move(unions);
        boxes = below;
    }
}

Box BoxTree::bounds_of(Branch branch) const {
    if (branch.height == levels_.size()) {
        return bounds_;
    }
    const Box4& boxes = children_of({branch.height + 1, branch.index / 4});
    const auto lane_of = [lane = branch.index % 4](const Vec3x4& all) {
        return glm::vec3{all.x.floats()[lane], all.y.floats()[lane], all.z.floats()[lane]};
    };
    return {lane_of(boxes.min), lane_of(boxes.max)};
}

}  // namespace strafelab
