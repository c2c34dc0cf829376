#pragma once

// Keeping the list of the few brushes around a player, which serves for several ticks.

#include "collision/brush_clip.hpp"
#include "collision/brush_set.hpp"

#include <strafelab/detail/cache.hpp>

namespace strafelab {

/// Where a tick is likely to ask its questions.
struct QueryBounds {
    Float4 low;
    Float4 high;
    Float4 way;  ///< Where the player is heading.
    const Box& box;
    Margin margin;
};

[[nodiscard]] inline bool covers(const detail::CollisionCache& nearby, Float4 low, Float4 high) {
    return all_of_xyz((Float4{nearby.low} <= low) & (high <= Float4{nearby.high}));
}

/// Whether it was last filled from this set.
[[nodiscard]] inline bool is_from(const detail::CollisionCache& nearby,
                                  const detail::BrushSet& set) {
    return nearby.fingerprint == set.fingerprint() && nearby.source == set.brushes().data();
}

/// How far outside the box a brush can be and still be hit from within it.
constexpr float cache_margin = 2.0F * rules_of(Margin::quake3).gap;

/// Lists the set's brushes that are within `reach`, and as many more as come at no more cost.
void refill(detail::CollisionCache& nearby, const detail::BrushSet& set, const QueryBounds& reach);

/// Where hulls are traced, no brush is listed, and a copy of the world's hull may serve.
void update_hull_cache(detail::CollisionCache& nearby, const detail::BrushSet& set,
                       const QueryBounds& reach);

/// All the space that its box may be in.
[[nodiscard]] inline Box space_of(const detail::CachedHull& hull) {
    return {Float4{hull.low}.xyz() + hull.box.min, Float4{hull.high}.xyz() + hull.box.max};
}

/// Makes it cover nothing.
inline void forget(detail::CollisionCache& nearby) {
    nearby.low = detail::CollisionCache{}.low;
    nearby.high = detail::CollisionCache{}.high;
}

/// Lists one more. With too many, nothing is known any longer.
inline void add_brush(detail::CollisionCache& nearby, const PackedBrush& brush) {
    if (nearby.solids + nearby.liquids == nearby.brushes.size()) {
        forget(nearby);
    } else if (brush.is_among(mask_of(Blockers::all))) {
        nearby.brushes[nearby.solids++] = &brush;
        nearby.has_ladder = nearby.has_ladder || brush.ladder;
    } else {
        nearby.brushes[nearby.brushes.size() - ++nearby.liquids] = &brush;
    }
}

/// Makes `nearby` hold for a world.
inline void update_cache(detail::CollisionCache& nearby, const World& world,
                         const QueryBounds& reach) {
    const detail::BrushSet& set = detail::BrushSet::of(world);
    if (set.traces_hulls(reach.margin)) {
        update_hull_cache(nearby, set, reach);
        return;
    }
    const bool same = is_from(nearby, set);
    if (!same || !covers(nearby, reach.low, reach.high)) {
        nearby.ground_test.known = nearby.ground_test.known && same;
        refill(nearby, set, reach);
    }
}

}  // namespace strafelab
