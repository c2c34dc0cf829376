#include "collision/cache.hpp"

#include "base/box.hpp"

#include <algorithm>

namespace strafelab {
namespace {

void copy_hull(detail::CachedHull& near, const detail::BrushSet& set, Margin margin) {
    const std::optional<std::size_t> hull = set.hull_for(near.box, margin);
    const Hulls& world = set.hulls().front();
    const Box space = grown(space_of(near), glm::vec3{1.0F});
    near.wet = no_box();
    near.is_whole =
        hull && world.is_world &&
        std::none_of(set.hulls().begin() + 1, set.hulls().end(),
                     [&space](const Hulls& model) { return overlap(space, model.bounds); });
    if (!near.is_whole) {
        return;
    }
    set.for_each_unlike_hull(
        Float4{space.min}, Float4{space.max}, [&near](const PackedBrush& brush) {
            near.wet = united(near.wet, grown({brush.min.xyz(), brush.max.xyz()}, glm::vec3{1.0F}));
            near.is_whole = near.is_whole && brush.kind == BrushKind::stand_in;
        });
    near.offset = hull_offset(world, *hull, near.box);
    const Box origins{Float4{near.low}.xyz(), Float4{near.high}.xyz()};
    const auto root =
        prune(world.trees->nodes, world.roots[*hull], moved(origins, -near.offset), near.nodes);
    near.is_whole = near.is_whole && root;
    near.root = root.value_or(0);
}

}  // namespace

void update_hull_cache(detail::CollisionCache& nearby, const detail::BrushSet& set,
                       const QueryBounds& reach) {
    // Edge friction probes with the whole box, ahead of the feet.
    const Float4 low = reach.low - Float4{reach.box.min} - Float4{glm::vec3{15.0F, 15.0F, 24.0F}};
    const Float4 high = reach.high - Float4{reach.box.max} + Float4{glm::vec3{15.0F, 15.0F, 0.0F}};
    detail::CachedHull& hull = nearby.hull;
    const bool same = is_from(nearby, set);
    if (!same || hull.box.max != reach.box.max ||
        !all_of_xyz((Float4{hull.low} <= low) & (high <= Float4{hull.high}))) {
        const Float4 ahead =
            lesser(greater(reach.way * Float4{8.0F}, Float4{-40.0F}), Float4{40.0F});
        hull.low = (low + lesser(ahead, Float4{}) - Float4{4.0F}).floats();
        hull.high = (high + greater(ahead, Float4{}) + Float4{4.0F}).floats();
        hull.box = reach.box;
        copy_hull(hull, set, reach.margin);
        nearby.source = set.brushes().data();
        nearby.fingerprint = set.fingerprint();
        nearby.ground_test.known = nearby.ground_test.known && same;
    }
    hull.serves = hull.is_whole;
    nearby.low = Float4{1.0F}.floats();
    nearby.high = {};
    nearby.solids = nearby.liquids = 0;
    nearby.has_ladder = false;
}

void refill(detail::CollisionCache& nearby, const detail::BrushSet& set, const QueryBounds& reach) {
    // A tall box is looked up in two cells, one over the other. Most of the spare room goes ahead.
    constexpr glm::vec3 span{Grid::quick_span.x - 1.0F, Grid::quick_span.y - 1.0F,
                             Grid::quick_span.z - 1.0F};
    const Float4 size = reach.high - reach.low;
    const bool is_tall = size.xyz().z > span.z - 4.0F;
    const Float4 spare =
        greater(Float4{glm::vec3{span.x, span.y, is_tall ? size.xyz().z + 24.0F : span.z}} - size,
                Float4{});
    const Float4 ahead =
        spare * lesser(greater(Float4{0.5F} + reach.way * Float4{0.2F}, Float4{}), Float4{1.0F});
    const Float4 low = reach.low - (spare - ahead);
    const Float4 high = reach.high + ahead;

    nearby.hull.serves = false;
    nearby.hull.box = {};
    nearby.source = set.brushes().data();
    nearby.fingerprint = set.fingerprint();
    nearby.low = low.floats();
    nearby.high = high.floats();
    nearby.solids = nearby.liquids = 0;
    nearby.has_ladder = false;
    nearby.triangles.meshes = nullptr;
    if (!set.meshes().empty()) {
        set.meshes().list(nearby.triangles, Corridor{{{}, {}, low, high}, cache_margin});
        nearby.has_ladder = set.meshes().has_ladder(nearby.triangles);
    }
    const Float4 from = low - Float4{cache_margin};
    const Float4 to = high + Float4{cache_margin};
    if (!is_tall) {
        set.for_each_in(from, to,
                        [&nearby](const PackedBrush& brush) { add_brush(nearby, brush); });
        return;
    }
    const float waist = 0.5F * (from + to).xyz().z;
    for (const bool is_upper : {false, true}) {
        Box half{from.xyz(), to.xyz()};
        (is_upper ? half.min : half.max).z = waist;
        set.for_each_in(Float4{half.min}, Float4{half.max}, [&](const PackedBrush& brush) {
            if ((brush.min.xyz().z > waist) == is_upper) {
                add_brush(nearby, brush);
            }
        });
    }
}

}  // namespace strafelab
