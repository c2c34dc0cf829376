#include "collision/brush_set.hpp"

#include "base/box.hpp"
#include "base/hash.hpp"
#include "collision/brush.hpp"
#include "collision/trace.hpp"

#include <algorithm>
#include <cassert>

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
    hasher.add(shape.friction);
    hasher.add(shape.body);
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

detail::BrushSet::BrushSet(const std::vector<Brush>& brushes, std::vector<Hulls> hulls,
                           const std::vector<Mesh>& meshes, std::span<const glm::vec3> starts)
    : grid_(all_bounds(brushes)), hulls_(std::move(hulls)),
      meshes_(meshes, meshes.empty() ? std::vector<Box>{} : all_bounds(brushes), starts) {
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
        slanted_faces_.push_back(static_cast<std::uint32_t>(shape.faces));
        const std::size_t first_block = planes_.size();
        for (std::size_t first = 0; first < shape.planes.size(); first += 4) {
            planes_.push_back(
                block_of(std::span{shape.planes}.subspan(first), slick_lanes(shape, 6 + first, 4)));
        }
        brushes_.push_back({.min = Float4{shape.bounds.min},
                            .max = Float4{shape.bounds.max},
                            .slanted = std::span{planes_}.subspan(first_block),
                            .rank = static_cast<std::uint32_t>(brushes_.size()),
                            .body = shape.body,
                            .friction = shape.friction,
                            .contents = shape.contents,
                            .slick_sides = static_cast<std::uint8_t>(
                                slick_lanes(shape, 0, 3) | slick_lanes(shape, 3, 3) << 4U),
                            .ladder = shape.ladder,
                            .kind = shape.kind});
    }
    assert(planes_.size() == blocks);
    if (!hulls_.empty()) {
        hasher.add(hulls_.front().trees->hash);
        std::vector<Box> boxes;
        for (const PackedBrush& brush : brushes_) {
            if (brush.kind != BrushKind::stand_in || is_liquid(brush.contents)) {
                outside_hulls_.push_back(brush.rank);
                boxes.push_back(bounds_of(brushes[brush.rank]));
            }
        }
        outside_hulls_grid_ = Grid{boxes};
    }
    if (!meshes_.empty()) {
        hasher.add(meshes_.hash());
        hasher.add(reinterpret_cast<std::uintptr_t>(&meshes_));
    }
    fingerprint_ = hasher.value() | 1U;
}

World detail::BrushSet::world_of(const std::vector<Brush>& brushes, std::vector<Hulls> hulls,
                                 const std::vector<Mesh>& meshes,
                                 std::span<const glm::vec3> starts) {
    World world;
    world.brushes_ = std::make_shared<const BrushSet>(brushes, std::move(hulls), meshes, starts);
    return world;
}

Hit detail::BrushSet::sweep_hulls(const Sweep& sweep, std::size_t hull, glm::vec3 offset) const {
    assert(hulls_.empty() || hull < hulls_.front().roots.size());
    const Box space = grown(moved(swept_bounds(sweep), -offset), glm::vec3{1.0F});
    Hit best{.end = sweep.to};
    for (const Hulls& model : hulls_) {
        if (model.is_world || overlap(space, model.bounds)) {
            keep_earlier(best, trace_hull(model.trees->nodes, model.roots[hull],
                                          hull_offset(model, hull, sweep.box) + offset, sweep.from,
                                          sweep.to));
        }
    }
    return best;
}

Contents detail::BrushSet::with_hull_contents(Contents found, glm::vec3 point) const {
    assert(!hulls_.empty());
    const Hulls& model = hulls_.front();
    const Contents own = model.is_world ? contents_under(model.trees->nodes, model.roots[0], point)
                                        : Contents::empty;
    return heavier(found, own);
}

Hit detail::BrushSet::sweep_brushes(const Sweep& sweep) const {
    const std::optional<std::size_t> hull = hull_for(sweep.box, sweep.margin);
    if (!hull) {
        return trace(sweep, *this);
    }
    Hit hit = trace(sweep, without_stand_ins(*this));
    keep_earlier(hit, sweep_hulls(sweep, *hull, glm::vec3{0.0F}));
    return hit;
}

Hit detail::BrushSet::sweep(const Sweep& sweep) const {
    if (meshes_.empty()) {
        return sweep_brushes(sweep);
    }
    if (is_inside_mesh(sweep)) {
        return all_solid_hit(path_of(sweep), sweep.margin);
    }
    return trace_with_triangles(
        sweep, [this](const Sweep& part) { return sweep_brushes(part); },
        [this](TriangleQuery& query) { meshes_.search(query); });
}

World::World(const std::vector<Brush>& brushes) : World(brushes, {}) {}

World::World(const std::vector<Brush>& brushes, const std::vector<Mesh>& meshes)
    : brushes_(std::make_shared<const detail::BrushSet>(brushes, std::vector<Hulls>{}, meshes)) {}

Hit World::sweep(const Sweep& sweep) const {
    return brushes_->sweep(sweep);
}

Contents World::contents(glm::vec3 point, Margin margin) const {
    return brushes_->traces_hulls(margin)
               ? brushes_->with_hull_contents(
                     contents_at(point, margin, without_stand_ins(*brushes_)), point)
               : contents_at(point, margin, *brushes_);
}

bool World::has_hulls() const {
    return !brushes_->hulls().empty();
}

}  // namespace strafelab
