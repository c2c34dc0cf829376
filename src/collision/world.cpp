#include "base/hash.hpp"
#include "collision/brush.hpp"
#include "collision/brush_set.hpp"
#include "collision/trace.hpp"

#include <strafelab/world.hpp>

#include <algorithm>

namespace strafelab {
namespace {

std::vector<Box> all_bounds(const std::vector<Brush>& brushes) {
    std::vector<Box> boxes(brushes.size());
    std::transform(brushes.begin(), brushes.end(), boxes.begin(),
                   [](const Brush& brush) { return bounds_of(brush); });
    return boxes;
}

void add_shape(Hasher& hasher, const detail::BrushShape& shape) {
    const auto add = [&hasher](glm::vec4 numbers) {
        for (int i = 0; i < 4; ++i) {
            hasher.add(numbers[i]);
        }
    };
    add({shape.bounds.min, static_cast<float>(shape.contents)});
    add({shape.bounds.max, static_cast<float>(shape.planes.size())});
    std::for_each(shape.planes.begin(), shape.planes.end(), add);
    hasher.add(shape.ladder);
    for (const bool slick : shape.slick) {
        hasher.add(slick);
    }
}

LaneBits slick_lanes(const detail::BrushShape& shape, std::size_t first, std::size_t count) {
    LaneBits lanes = 0;
    for (std::size_t lane = 0; lane < count; ++lane) {
        lanes |= shape.is_slick(first + lane) ? 1U << lane : 0U;
    }
    return lanes;
}

}  // namespace

detail::BrushSet::BrushSet(const std::vector<Brush>& brushes) : grid_(all_bounds(brushes)) {
    // Reserved in full, since the brushes point into it.
    std::size_t blocks = 0;
    for (const Brush& brush : brushes) {
        blocks += (BrushShape::of(brush).planes.size() + 3) / 4;
    }
    planes_.reserve(blocks);
    brushes_.reserve(brushes.size());
    Hasher hasher;
    for (const Brush& brush : brushes) {
        const BrushShape& shape = BrushShape::of(brush);
        add_shape(hasher, shape);
        const std::size_t first_block = planes_.size();
        for (std::size_t first = 0; first < shape.planes.size(); first += 4) {
            planes_.push_back(
                block_of(std::span{shape.planes}.subspan(first), slick_lanes(shape, 6 + first, 4)));
        }
        brushes_.push_back({.min = Float4{shape.bounds.min},
                            .max = Float4{shape.bounds.max},
                            .slanted = std::span{planes_}.subspan(first_block),
                            .rank = static_cast<std::uint32_t>(brushes_.size()),
                            .contents = shape.contents,
                            .slick_sides = static_cast<std::uint8_t>(
                                slick_lanes(shape, 0, 3) | slick_lanes(shape, 3, 3) << 4U),
                            .ladder = shape.ladder});
    }
    fingerprint_ = hasher.value() | 1U;
}

World::World(const std::vector<Brush>& brushes)
    : brushes_(std::make_shared<const detail::BrushSet>(brushes)) {}

Hit World::sweep(const Sweep& sweep) const {
    return trace(sweep, *brushes_);
}

Contents World::contents(glm::vec3 point, Margin margin) const {
    return contents_at(point, margin, *brushes_);
}

}  // namespace strafelab
