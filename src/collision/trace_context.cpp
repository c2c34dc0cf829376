#include "collision/trace_context.hpp"

namespace strafelab {

bool TraceContext::hull_serves(const Path& path) const {
    const detail::CachedHull& hull = nearby_.hull;
    return hull.serves && all_of_xyz((Float4{hull.low} <= lesser(path.from, path.to)) &
                                     (greater(path.from, path.to) <= Float4{hull.high}) &
                                     (abs(path.box_min - Float4{hull.box.min}) +
                                          abs(path.box_max - Float4{hull.box.max}) <=
                                      Float4{}));
}

bool TraceContext::ask_if_free(const Path& at) const {
    const detail::CachedHull& hull = nearby_.hull;
    return hull_serves(at) ? contents_under(hull.nodes, hull.root, at.from.xyz() - hull.offset) !=
                                 Contents::solid
                           : !ask(at, Blockers::all).starts_solid;
}

Hit TraceContext::ask(const Path& path, Blockers blockers) const {
    if (const detail::CachedHull& hull = nearby_.hull; hull_serves(path)) {
        return trace_hull(hull.nodes, hull.root, hull.offset, path.from.xyz(), path.to.xyz());
    }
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

[[gnu::flatten]] Hit TraceContext::sweep_all(const Path& path, Blockers blockers) const {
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

[[gnu::flatten]] Hit TraceContext::sweep_one(const Path& path, Blockers blockers,
                                             const PackedBrush& brush) const {
    const auto search = [&brush](const Path& /*way*/, float /*gap*/, auto visit) { visit(brush); };
    return with_rules(margin_,
                      [&](auto rules) { return trace<rules()>(path, mask_of(blockers), search); });
}

Hit TraceContext::sweep_with_triangles(const Path& path, Blockers blockers) const {
    return trace_with_triangles(
        path, margin_,
        [&](const Path& part) {
            return solids().empty() ? Hit{.end = part.to.xyz()} : sweep_all(part, blockers);
        },
        [this](const Path& part, TriangleSweep& triangles) {
            nearby_.triangles.meshes->show(nearby_.triangles, part, triangles);
        });
}

[[gnu::flatten]] Contents TraceContext::find_liquid(glm::vec3 point) const {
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
    } else if (!nearby_.hull.serves || overlap(nearby_.hull.wet, {point, point}) ||
               !overlap(space_of(nearby_.hull), {point, point})) {
        found = contents(point);
    }
    return is_liquid(found) ? found : Contents::empty;
}

}  // namespace strafelab
