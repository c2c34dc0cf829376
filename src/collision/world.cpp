#include "collision/brush.hpp"
#include "collision/brush_set.hpp"
#include "collision/trace.hpp"

#include <strafelab/world.hpp>

#include <algorithm>
#include <bit>

namespace strafelab {
namespace {

std::vector<Box> all_bounds(const std::vector<Brush>& brushes) {
    std::vector<Box> boxes(brushes.size());
    std::transform(brushes.begin(), brushes.end(), boxes.begin(), bounds_of);
    return boxes;
}

std::uint64_t mixed(std::uint64_t hash, const detail::BrushShape& shape) {
    const auto add = [&hash](glm::vec4 numbers) {
        for (int i = 0; i < 4; ++i) {
            hash = (hash + std::bit_cast<std::uint32_t>(numbers[i])) * 0x9E3779B97F4A7C15U;
            hash ^= hash >> 32U;
        }
    };
    add({shape.bounds.min, static_cast<float>(shape.contents)});
    add({shape.bounds.max, static_cast<float>(shape.planes.size())});
    std::for_each(shape.planes.begin(), shape.planes.end(), add);
    return hash | 1U;
}

PlaneBlock block_of(std::span<const glm::vec4> planes) {
    // Everything is behind a spare lane's plane.
    std::array<glm::vec3, 4> normals{};
    std::array<float, 4> distances{1.0F, 1.0F, 1.0F, 1.0F};
    for (std::size_t lane = 0; lane < std::min<std::size_t>(planes.size(), 4); ++lane) {
        normals[lane] = glm::vec3{planes[lane]};
        distances[lane] = planes[lane].w;
    }
    return {gather(normals), Float4{distances}};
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
    for (const Brush& brush : brushes) {
        const BrushShape& shape = BrushShape::of(brush);
        fingerprint_ = mixed(fingerprint_, shape);
        const std::size_t first_block = planes_.size();
        for (std::size_t first = 0; first < shape.planes.size(); first += 4) {
            planes_.push_back(block_of(std::span{shape.planes}.subspan(first)));
        }
        brushes_.push_back({Float4{shape.bounds.min}, Float4{shape.bounds.max},
                            std::span{planes_}.subspan(first_block), shape.contents});
    }
}

World::World(const std::vector<Brush>& brushes)
    : brushes_(std::make_shared<const detail::BrushSet>(brushes)) {}

Hit World::sweep(const Sweep& sweep) const {
    const Path path{Float4{sweep.from}, Float4{sweep.to}, Float4{sweep.box.min},
                    Float4{sweep.box.max}};
    return with_rules(sweep.margin,
                      [&](auto rules) { return trace<rules()>(path, sweep.blockers, *brushes_); });
}

Contents World::contents(glm::vec3 point, Margin margin) const {
    const Path path{Float4{point}, Float4{point}, {}, {}};
    Contents found = Contents::empty;
    brushes_->for_each_in(path.from, path.from, [&](const PackedBrush& brush) {
        if (outweighs(brush, found) &&
            with_rules(margin, [&](auto rules) { return starts_in<rules()>(brush, path); })) {
            found = brush.contents;
        }
    });
    return found;
}

}  // namespace strafelab
