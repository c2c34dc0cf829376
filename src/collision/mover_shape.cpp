#include "collision/mover_shape.hpp"

#include "base/box.hpp"
#include "collision/brush.hpp"
#include "collision/brush_set.hpp"
#include "collision/posed_mesh.hpp"
#include "collision/trace.hpp"

#include <glm/matrix.hpp>

namespace strafelab {
namespace {

/// Blocks of planes that a turned brush may take: enough for a prism of 64 sides.
constexpr std::size_t most_turned_blocks = 128;

/// The outline of the brush that was packed, without its bevels.
Brush unpacked(const PackedBrush& packed, std::size_t faces) {
    detail::BrushShape shape{.bounds = {packed.min.xyz(), packed.max.xyz()}};
    for (const std::size_t side : {0U, 1U, 2U, 4U, 5U, 6U}) {
        shape.slick.push_back(packed.surface(side).slick);
    }
    for (std::size_t i = 0; i < faces; ++i) {
        const std::size_t plane = PackedBrush::first_slanted + i;
        shape.planes.emplace_back(packed.normal(plane),
                                  packed.slanted[i / 4].distance.floats()[i % 4]);
        shape.slick.push_back(packed.surface(plane).slick);
    }
    shape.faces = shape.planes.size();
    return detail::BrushShape::wrap(std::move(shape));
}

}  // namespace

detail::MoverShape::MoverShape(const World& world) : world_(world) {
    const BrushSet& set = BrushSet::of(world);
    if (!set.hulls().empty()) {
        return;
    }
    const Box tracer = set.meshes().empty() ? Box{} : set.meshes().bounds();
    radius_ = glm::length(glm::max(glm::abs(tracer.min), glm::abs(tracer.max)));
    bool all_fit = true;
    for (const PackedBrush& brush : set.brushes()) {
        radius_ = std::max(*radius_, glm::length(greater(abs(brush.min), abs(brush.max)).xyz()));
        all_fit = all_fit &&
                  outlines_.emplace_back(unpacked(brush, set.slanted_faces(brush)), zero_vector)
                          .blocks() <= most_turned_blocks;
    }
    if (!all_fit) {
        outlines_.clear();
    }
}

bool detail::MoverShape::may_reach(const Box& origins, const Box& space) const {
    return !radius_ || overlap(grown(origins, glm::vec3{*radius_ + 1.0F}), space);
}

Hit detail::MoverShape::sweep_outlines(const ShapeFrame& frame, const Sweep& sweep,
                                       const Box& own_space) const {
    Hit best{.end = sweep.to};
    BrushSet::of(world_).for_each_in(
        Float4{own_space.min}, Float4{own_space.max}, [&](const PackedBrush& built) {
            std::array<PlaneBlock, most_turned_blocks> room;
            PackedBrush brush = built;
            brush.kind = BrushKind::plain;
            outlines_[built.rank].place(brush, room, frame.turned, frame.position);
            keep_earlier(best, trace(sweep, [&brush](const Path& /*path*/, float /*gap*/,
                                                     auto visit) { visit(brush); }));
        });
    return best;
}

Hit detail::MoverShape::sweep(const ShapeFrame& frame, const Sweep& sweep) const {
    if (!may_reach({frame.position, frame.position}, swept_bounds(sweep))) {
        return {.end = sweep.to};
    }
    const MeshSet& meshes = BrushSet::of(world_).meshes();
    if (meshes.empty()) {
        return sweep_solids(frame, sweep);
    }
    return trace_with_triangles(
        sweep, [&](const Sweep& part) { return sweep_solids(frame, part); },
        PosedMeshes{.meshes = meshes, .turned = frame.turned, .offset = frame.position});
}

Hit detail::MoverShape::sweep_solids(const ShapeFrame& frame, const Sweep& sweep) const {
    Sweep own = sweep;
    own.from -= frame.position;
    own.to -= frame.position;
    if (frame.turned != glm::mat3{1.0F}) {
        const glm::mat3 back = glm::transpose(frame.turned);
        own.from = back * own.from;
        own.to = back * own.to;
        own.box = enclosing(sweep.box, back);
        if (!outlines_.empty()) {
            return sweep_outlines(frame, sweep, grown(swept_bounds(own), glm::vec3{1.0F}));
        }
    }
    Hit hit = foreign_ != nullptr ? foreign_->sweep(own) : BrushSet::of(world_).sweep_brushes(own);
    hit.end = hit.fraction < 1.0F ? sweep.from + hit.fraction * (sweep.to - sweep.from) : sweep.to;
    hit.normal = frame.turned * hit.normal;
    return hit;
}

Contents detail::MoverShape::contents(const ShapeFrame& frame, glm::vec3 point,
                                      Margin margin) const {
    return may_reach({frame.position, frame.position}, {point, point})
               ? collider().contents(glm::transpose(frame.turned) * (point - frame.position),
                                     margin)
               : Contents::empty;
}

}  // namespace strafelab
