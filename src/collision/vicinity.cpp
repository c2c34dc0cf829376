#include "collision/vicinity.hpp"

namespace strafelab {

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
        for (const PackedBrush* brush : solids()) {
            if (touches(*brush, way, low, high)) {
                visit(*brush);
            }
        }
    };
    return with_rules(margin_,
                      [&](auto rules) { return trace<rules()>(path, mask_of(blockers), search); });
}

[[gnu::flatten]] Hit Vicinity::sweep_one(const Path& path, Blockers blockers,
                                         const PackedBrush& brush) const {
    const auto search = [&brush](const Path& /*way*/, float /*gap*/, auto visit) { visit(brush); };
    return with_rules(margin_,
                      [&](auto rules) { return trace<rules()>(path, mask_of(blockers), search); });
}

[[gnu::flatten]] Contents Vicinity::find_liquid(glm::vec3 point) const {
    const Path at{Float4{point}, Float4{point}, {}, {}};
    Contents found = Contents::empty;
    if (covers(at.from, at.from)) {
        const auto look_in = [&](Brushes brushes) {
            for (const PackedBrush* brush : brushes) {
                found = outweighs(*brush, found) && is_in(*brush, at) ? brush->contents : found;
            }
        };
        look_in(liquids());
        look_in(found == Contents::empty ? Brushes{} : solids());
    } else {
        found = contents(point);
    }
    return is_liquid(found) ? found : Contents::empty;
}

}  // namespace strafelab
