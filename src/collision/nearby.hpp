#pragma once

// Keeping the list of the few brushes around a player, which serves for several ticks.

#include "collision/brush_set.hpp"
#include "collision/passage.hpp"

#include <strafelab/detail/cache.hpp>

namespace strafelab {

/// Where a tick is likely to ask its questions.
struct Reach {
    Float4 low;
    Float4 high;
    Float4 way;  ///< Where the player is heading.
    const Box& box;
    Margin margin;
};

[[nodiscard]] inline bool covers(const detail::Nearby& nearby, Float4 low, Float4 high) {
    return all_of_xyz((Float4{nearby.low} <= low) & (high <= Float4{nearby.high}));
}

/// Whether it was last filled from this set.
[[nodiscard]] inline bool is_from(const detail::Nearby& nearby, const detail::BrushSet& set) {
    return nearby.fingerprint == set.fingerprint() && nearby.source == set.brushes().data();
}

/// How far outside the box a brush can be and still be hit from within it.
constexpr float nearby_margin = 2.0F * rules_of(Margin::quake3).gap;

/// Lists the set's brushes that are within `reach`, and as many more as come at no more cost.
void refill(detail::Nearby& nearby, const detail::BrushSet& set, const Reach& reach);

/// Where hulls are traced, no brush is listed, and a copy of the world's hull may serve.
void look_around_hulls(detail::Nearby& nearby, const detail::BrushSet& set, const Reach& reach);

/// All the space that its box may be in.
[[nodiscard]] inline Box space_of(const detail::NearHull& hull) {
    return {Float4{hull.low}.xyz() + hull.box.min, Float4{hull.high}.xyz() + hull.box.max};
}

/// Makes it cover nothing.
inline void forget(detail::Nearby& nearby) {
    nearby.low = detail::Nearby{}.low;
    nearby.high = detail::Nearby{}.high;
}

/// Lists one more. With too many, nothing is known any longer.
inline void add_brush(detail::Nearby& nearby, const PackedBrush& brush) {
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
inline void look_around(detail::Nearby& nearby, const World& world, const Reach& reach) {
    const detail::BrushSet& set = detail::BrushSet::of(world);
    if (set.traces_hulls(reach.margin)) {
        look_around_hulls(nearby, set, reach);
        return;
    }
    const bool same = is_from(nearby, set);
    if (!same || !covers(nearby, reach.low, reach.high)) {
        nearby.ground_test.known = nearby.ground_test.known && same;
        refill(nearby, set, reach);
    }
}

}  // namespace strafelab
