#include "collision/cache.hpp"

#include <algorithm>
#include <cassert>
#include <new>

namespace strafelab {

bool CollisionCache::CachedHull::covers(const Path& path) const {
    return is_usable &&
           all_of_xyz((low <= lesser(path.from, path.to)) & (greater(path.from, path.to) <= high) &
                      equal(path.box_min, Float4{box.min}) & equal(path.box_max, Float4{box.max}));
}

void CollisionCache::CachedHull::copy_from(const detail::BrushSet& set, Margin margin) {
    assert(set.traces_hulls(margin));
    const std::optional<std::size_t> hull = set.hull_for(box, margin);
    const Hulls& world = set.hulls().front();
    const Box around = grown(space(), glm::vec3{1.0F});
    wet = no_box();
    is_complete =
        hull && world.is_world &&
        std::none_of(set.hulls().begin() + 1, set.hulls().end(),
                     [&around](const Hulls& model) { return overlap(around, model.bounds); });
    if (!is_complete) {
        return;
    }
    set.for_each_brush_outside_hulls(
        Float4{around.min}, Float4{around.max}, [this](const PackedBrush& brush) {
            wet = united(wet, grown({brush.min.xyz(), brush.max.xyz()}, glm::vec3{1.0F}));
            is_complete = is_complete && brush.kind == BrushKind::stand_in;
        });
    offset = hull_offset(world, *hull, box);
    const std::optional<std::int32_t> copy =
        prune(world.trees->nodes, world.roots[*hull], moved({low.xyz(), high.xyz()}, -offset),
              nodes.span());
    is_complete = is_complete && copy;
    root = copy.value_or(0);
}

void CollisionCache::set_margin(Margin margin) {
    margin_ = margin;
    reach_ = Float4{reach_of(margin)};
    clear();
    forget_ground();
}

void CollisionCache::set_source(const detail::BrushSet& set) {
    source_ = set.brushes().data();
    fingerprint_ = set.fingerprint();
    has_hulls_ = !set.hulls().empty();
    has_solid_meshes_ = set.meshes().has_solids();
    triangles_.clear();
    clear();
    forget_ground();
}

void CollisionCache::clear() {
    bypass();
    hull_.is_current = false;
}

void CollisionCache::bypass() {
    low_ = Float4{1.0F};
    high_ = Float4{};
    solids_ = liquids_ = 0;
    hull_.is_usable = false;
    may_have_ladder_ = true;
}

void CollisionCache::invalidate() {
    bypass();
    hull_.is_stale = true;
}

Box CollisionCache::space() const {
    // A little more covers the rounding of a pose.
    return holds_hull() ? grown(hull_.space(), glm::vec3{1.0F})
                        : grown(filled_, glm::vec3{hit_distance + 1.0F / 16.0F});
}

void CollisionCache::add_brush(const PackedBrush& brush) {
    assert(!holds_hull());
    if (solids_ + liquids_ == max_brushes) {
        bypass();
    } else if (brush.is_among(mask_of(Blockers::all))) {
        brushes_[solids_++] = &brush;
        may_have_ladder_ = may_have_ladder_ || brush.ladder;
    } else {
        brushes_[max_brushes - ++liquids_] = &brush;
    }
}

bool CollisionCache::update_hull(const detail::BrushSet& set, const QueryBounds& bounds) {
    assert(solids_ == 0 && liquids_ == 0);
    // Edge friction probes with the whole box, ahead of the feet.
    const Float4 low = bounds.low - Float4{bounds.box.min} - Float4{glm::vec3{15.0F, 15.0F, 24.0F}};
    const Float4 high =
        bounds.high - Float4{bounds.box.max} + Float4{glm::vec3{15.0F, 15.0F, 0.0F}};
    if (!hull_.is_current || hull_.box.max != bounds.box.max ||
        !all_of_xyz((hull_.low <= low) & (high <= hull_.high))) {
        const Float4 ahead =
            lesser(greater(bounds.way * Float4{8.0F}, Float4{-40.0F}), Float4{40.0F});
        hull_.low = low + lesser(ahead, Float4{}) - Float4{4.0F};
        hull_.high = high + greater(ahead, Float4{}) + Float4{4.0F};
        hull_.box = bounds.box;
        hull_.copy_from(set, margin_);
    } else if (!hull_.is_stale) {
        return false;
    }
    hull_.is_current = true;
    hull_.is_stale = false;
    hull_.is_usable = hull_.is_complete;
    may_have_ladder_ = !hull_.is_usable;
    return true;
}

void CollisionCache::refill(const detail::BrushSet& set, const QueryBounds& bounds) {
    assert(!set.traces_hulls(margin_) && !holds_hull());
    // Cache as much as one cell of the grid gives, with most of the spare room ahead of the player.
    // A tall box is looked up in two cells, one above the other.
    constexpr glm::vec3 span{Grid::quick_span.x - 1.0F, Grid::quick_span.y - 1.0F,
                             Grid::quick_span.z - 1.0F};
    const Float4 size = bounds.high - bounds.low;
    const bool is_tall = size.xyz().z > span.z - 4.0F;
    const Float4 spare =
        greater(Float4{glm::vec3{span.x, span.y, is_tall ? size.xyz().z + 24.0F : span.z}} - size,
                Float4{});
    const Float4 ahead =
        spare * lesser(greater(Float4{0.5F} + bounds.way * Float4{0.2F}, Float4{}), Float4{1.0F});
    // Among triangles an uncached trace costs much more, so take in the probes for steps and drops.
    const Float4 probes{glm::vec3{0.0F, 0.0F, set.meshes().empty() ? 0.0F : 36.0F}};
    const Float4 low = bounds.low - (spare - ahead) - probes;
    const Float4 high = bounds.high + ahead;

    low_ = low;
    high_ = high;
    filled_ = {low.xyz(), high.xyz()};
    solids_ = liquids_ = 0;
    may_have_ladder_ = false;
    triangles_.meshes = nullptr;
    if (!set.meshes().empty()) {
        set.meshes().list(triangles_, Corridor{{{}, {}, low, high}, hit_distance});
        may_have_ladder_ = set.meshes().has_ladder(triangles_);
    }
    const Float4 from = low - Float4{hit_distance};
    const Float4 to = high + Float4{hit_distance};
    if (!is_tall) {
        set.for_each_in(from, to, [this](const PackedBrush& brush) { add_brush(brush); });
        return;
    }
    const float waist = 0.5F * (from + to).xyz().z;
    for (const bool is_upper : {false, true}) {
        Box half{from.xyz(), to.xyz()};
        (is_upper ? half.min : half.max).z = waist;
        set.for_each_in(Float4{half.min}, Float4{half.max}, [&](const PackedBrush& brush) {
            if ((brush.min.xyz().z > waist) == is_upper) {
                add_brush(brush);
            }
        });
    }
}

void CollisionCache::test_ground(Float4 from, Float4 to, Float4 box_min, Float4 box_max) {
    GroundTest& last = ground_test_;
    const bool same_heights =
        all_of_xyz(equal(box_max, last.path.box_max)) &&
        ((equal(from, last.path.from) & equal(to, last.path.to)).bits() & z_lane) != 0;
    last.path = {from, to, box_min, box_max};
    const Path& path = last.path;
    // Results are made in place: copying one that has just been written stalls the processor.
    if (!covers(to + box_min, from + box_max) || triangles_.meshes != nullptr) {
        new (&last.hit) Hit(sweep(path, Blockers::all));
        last.floor_top = GroundTest::unknown;
        if (!source_is_known()) {
            forget_ground();
        }
        return;
    }
    const PackedBrush* floor = nullptr;
    for (const PackedBrush* brush : solids()) {
        if (touches(*brush, path, to - reach_, from + reach_)) {
            if (floor != nullptr) {
                new (&last.hit) Hit(sweep_all(path, Blockers::all));
                last.floor_top = GroundTest::unknown;
                return;
            }
            floor = brush;
        }
    }
    if (floor == nullptr) {
        new (&last.hit) Hit{.end = to.xyz()};
        last.floor_top = GroundTest::unknown;
        return;
    }

    // Well inside the top of a box, the answer depends only on heights. So a player who walks on a
    // flat floor gets the last answer again, without waiting for a division.
    const Float4 inset{glm::vec3{0.25F, 0.25F, 0.0F}};
    const bool is_on_top =
        floor->slanted.empty() && all_of_xyz((floor->min - box_max + Float4{0.25F} < to) &
                                             (to < floor->max - box_min - inset));
    const float top = floor->max.xyz().z;
    if (is_on_top && same_heights && top == last.floor_top) {
        last.hit.end = {to.xyz().x, to.xyz().y, last.hit.end.z};
        last.hit.surface = floor->surface(PackedBrush::top_plane);
        last.hit.body = floor->body;
        last.hit.contents = floor->contents;
        return;
    }
    new (&last.hit) Hit(sweep_one(path, Blockers::all, *floor));
    last.floor_top = is_on_top && last.hit.normal.z == 1.0F ? top : GroundTest::unknown;
}

bool CollisionCache::is_free_uncached(const Path& at) const {
    return hull_.covers(at) ? contents_under(hull_.nodes.span(), hull_.root,
                                             at.from.xyz() - hull_.offset) != Contents::solid
                            : !sweep_uncached(at, Blockers::all).starts_solid;
}

Hit CollisionCache::sweep_uncached(const Path& path, Blockers blockers) const {
    if (hull_.covers(path)) {
        return trace_hull(hull_.nodes.span(), hull_.root, hull_.offset, path.from.xyz(),
                          path.to.xyz());
    }
    assert(collider_ != nullptr);
    const auto sweep_collider = [&](const Path& way) {
        return collider_->sweep({way.from.xyz(),
                                 way.to.xyz(),
                                 {way.box_min.xyz(), way.box_max.xyz()},
                                 blockers,
                                 margin_});
    };
    Hit hit = sweep_collider(path);
    // A tick ignores the insides of the still world's meshes, so that a player who is in one can
    // go on moving there. Only a sweep without length reports them.
    if (has_solid_meshes_ && hit.starts_solid && all_of_xyz(equal(path.from, path.to))) {
        const Float4 above = path.from + Float4{glm::vec3{0.0F, 0.0F, 1.0F}};
        if (!sweep_collider({path.from, above, path.box_min, path.box_max}).starts_solid) {
            hit = {};
        }
    }
    if (hit.fraction == 1.0F) {
        hit.end = path.to.xyz();
    }
    return hit;
}

[[gnu::flatten]] Hit CollisionCache::sweep_all(const Path& path, Blockers blockers) const {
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

[[gnu::flatten]] Hit CollisionCache::sweep_one(const Path& path, Blockers blockers,
                                               const PackedBrush& brush) const {
    const auto search = [&brush](const Path& /*way*/, float /*gap*/, auto visit) { visit(brush); };
    return with_rules(margin_,
                      [&](auto rules) { return trace<rules()>(path, mask_of(blockers), search); });
}

Hit CollisionCache::sweep_with_triangles(const Path& path, Blockers blockers) const {
    static_assert(TriangleQuery::max_margin <= hit_distance);
    assert(triangles_.meshes != nullptr);
    return trace_with_triangles(
        path, margin_,
        [&](const Path& part) {
            return solids().empty() ? Hit{.end = part.to.xyz()} : sweep_all(part, blockers);
        },
        [this](TriangleQuery& query) { triangles_.meshes->search(triangles_, query); },
        triangles_.planes);
}

[[gnu::flatten]] Contents CollisionCache::find_liquid(glm::vec3 point) const {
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
    } else if (!hull_.is_usable || overlap(hull_.wet, {point, point}) ||
               !overlap(hull_.space(), {point, point})) {
        found = contents(point);
    }
    return is_liquid(found) ? found : Contents::empty;
}

}  // namespace strafelab
