#include "collision/vicinity.hpp"

namespace strafelab {

void Vicinity::refill(detail::Nearby& nearby, const detail::BrushSet& set, Float4 low, Float4 high,
                      Float4 way) {
    // Take as much more as the grid gives at no more cost, most of it ahead.
    const Float4 any_reach{2.0F * rules_of(Margin::quake3).gap};
    const Float4 spare = greater(Float4{Grid::quick_span - 1.0F} - (high - low), Float4{});
    const Float4 ahead =
        spare * lesser(greater(Float4{0.5F} + way * Float4{0.2F}, Float4{}), Float4{1.0F});
    low = low - (spare - ahead);
    high = high + ahead;

    std::uint32_t solids = 0;
    std::uint32_t liquids = 0;
    bool too_many = false;
    set.for_each_in(low - any_reach, high + any_reach, [&](const PackedBrush& brush) {
        too_many = solids + liquids == nearby.brushes.size();
        if (!too_many) {
            const std::size_t place =
                brush.contents >= Contents::clip ? solids++ : nearby.brushes.size() - ++liquids;
            nearby.brushes[place] = static_cast<std::uint32_t>(&brush - set.brushes().data());
        }
    });
    nearby.world = set.fingerprint();
    nearby.low = too_many ? nothing_known.low : low.floats();
    nearby.high = too_many ? nothing_known.high : high.floats();
    nearby.solids = solids;
    nearby.liquids = liquids;
}

Hit Vicinity::ask(const Path& path, Blockers blockers) const {
    Hit hit = collider_.sweep({path.from.xyz(),
                               path.to.xyz(),
                               {path.box_min.xyz(), path.box_max.xyz()},
                               blockers,
                               margin_});
    if (hit.fraction == 1.0F) {
        hit.end = path.to.xyz();
    }
    return hit;
}

[[gnu::flatten]] Hit Vicinity::sweep_all(const Path& path, Blockers blockers) const {
    const auto search = [this](const Path& way, float /*gap*/, auto visit) {
        const Float4 low = lesser(way.from, way.to) - reach_;
        const Float4 high = greater(way.from, way.to) + reach_;
        for (const std::uint32_t index : solids()) {
            if (touches(brushes_[index], way, low, high)) {
                visit(brushes_[index]);
            }
        }
    };
    return with_rules(margin_, [&](auto rules) { return trace<rules()>(path, blockers, search); });
}

[[gnu::flatten]] Hit Vicinity::sweep_one(const Path& path, Blockers blockers,
                                         const PackedBrush& brush) const {
    const auto search = [&brush](const Path& /*way*/, float /*gap*/, auto visit) { visit(brush); };
    return with_rules(margin_, [&](auto rules) { return trace<rules()>(path, blockers, search); });
}

Contents Vicinity::find_liquid(glm::vec3 point) const {
    const Path at{Float4{point}, Float4{point}, {}, {}};
    Contents found = Contents::empty;
    if (covers(at.from, at.from)) {
        const auto look_in = [&](Indices indices) {
            for (const std::uint32_t index : indices) {
                const PackedBrush& brush = brushes_[index];
                found = outweighs(brush, found) && is_in(brush, at) ? brush.contents : found;
            }
        };
        look_in(liquids());
        look_in(found == Contents::empty ? Indices{} : solids());
    } else {
        found = contents(point);
    }
    return is_liquid(found) ? found : Contents::empty;
}

}  // namespace strafelab
