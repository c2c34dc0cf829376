#include "collision/nearby.hpp"

namespace strafelab {

void refill(detail::Nearby& nearby, const detail::BrushSet& set, const Reach& reach) {
    // Most of the spare room goes ahead.
    const Float4 spare =
        greater(Float4{Grid::quick_span - 1.0F} - (reach.high - reach.low), Float4{});
    const Float4 ahead =
        spare * lesser(greater(Float4{0.5F} + reach.way * Float4{0.2F}, Float4{}), Float4{1.0F});
    const Float4 low = reach.low - (spare - ahead);
    const Float4 high = reach.high + ahead;

    nearby.source = set.brushes().data();
    nearby.fingerprint = set.fingerprint();
    nearby.low = low.floats();
    nearby.high = high.floats();
    nearby.solids = nearby.liquids = 0;
    nearby.has_ladder = false;
    set.for_each_in(low - Float4{nearby_margin}, high + Float4{nearby_margin},
                    [&nearby](const PackedBrush& brush) { add_brush(nearby, brush); });
}

}  // namespace strafelab
