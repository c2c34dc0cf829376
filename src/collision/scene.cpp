#include "collision/scene.hpp"

#include "base/box.hpp"

#include <algorithm>
#include <cassert>
#include <memory>

namespace strafelab {

SceneCache& SceneCache::operator=(const SceneCache& other) noexcept {
    if (this != &other) {
        std::construct_at(this, other);
    }
    return *this;
}

void SceneCache::BodyList::add(const BodyRange& range) {
    BodyRange* const place =
        std::partition_point(ranges.begin(), ranges.end(),
                             [&range](const BodyRange& other) { return other.body < range.body; });
    if (place != ranges.end() && place->body == range.body) {
        return;
    }
    if (ranges.full()) {
        is_complete = false;
        if (place == ranges.end()) {
            return;
        }
        ranges.remove_last();
    }
    ranges.insert(place, range);
}

void CollisionScene::refill_lists(Float4 low, Float4 high) const {
    const Float4 room{128.0F};
    cache_.low_ = low - room;
    cache_.high_ = high + room;
    for (SceneCache::BodyList* list : {&cache_.solids_, &cache_.zones_}) {
        list->is_complete = true;
        list->ranges.clear();
    }
    find_bodies(cache_.low_, cache_.high_, [this](const BodyRange& range) {
        assert(range.body != 0);
        (range.is_zone ? cache_.zones_ : cache_.solids_).add(range);
    });
}

void CollisionScene::for_each_unlisted(bool zones, Float4 low, Float4 high,
                                       Callback<BodyIndex> visit) const {
    // One full list at a time, so that any number of bodies can be sorted without allocating.
    for (BodyIndex last = 0;;) {
        SceneCache::BodyList list;
        find_bodies(low, high, [&](const BodyRange& range) {
            if (range.is_zone == zones && range.body > last) {
                list.add(range);
            }
        });
        for (const BodyRange& range : list.ranges) {
            visit(range.body);
        }
        if (list.is_complete) {
            return;
        }
        last = list.ranges.back().body;
    }
}

auto CollisionScene::search_past(BodyIndex ignored) const {
    return [this, ignored](const Box& box, Callback<const PosedBody&> visit) {
        for_each_body(false, Float4{box.min}, Float4{box.max}, [&](BodyIndex index) {
            if (index != ignored) {
                const PosedBody body = posed_body(index);
                only(body)(box, visit);
            }
        });
        if (dynamic_.set != nullptr) {
            dynamic_.set->for_each_in(box, dynamic_.solid, dynamic_.self, [&](Slot slot) {
                if (first_dynamic_body + slot != ignored) {
                    visit((*dynamic_.set)[slot]);
                }
            });
        }
    };
}

Hit CollisionScene::sweep_past(BodyIndex ignored, const Sweep& sweep) const {
    const Hit hit = sweep_bodies(still_set_, search_past(ignored), sweep, cache_.placer_);
    if (still_set_ != nullptr) {
        return hit;
    }
    Hit best = still_.sweep(sweep);
    best.end = best.fraction == 1.0F ? sweep.to : best.end;
    keep_earlier(best, hit);
    return best;
}

Contents CollisionScene::contents(glm::vec3 point, Margin margin) const {
    const Contents found =
        contents_of_bodies(still_set_, search_past(0), point, margin, cache_.placer_);
    return still_set_ != nullptr ? found : heavier(still_.contents(point, margin), found);
}

void CollisionScene::check_watched_bodies() const {
    CollisionCache& traces = cache_.traces_;
    if (!cache_.watches_all_) {
        traces.forget_ground();
        traces.invalidate();
        return;
    }
    for (SceneCache::WatchedBody& watched : cache_.watched_) {
        if (const PosedBody now = posed_body(watched.index); now != watched.posed) {
            watched.posed = now;
            traces.forget_ground();
            if (watched.is_cached || now.touches(traces.space())) {
                traces.invalidate();
            }
        }
    }
}

void CollisionScene::check_dynamic_bodies() const {
    bool has_any = cache_.has_dynamic_bodies_;
    if (!has_any) {
        dynamic_.set->for_each_in(cache_.space_, dynamic_.solid, dynamic_.self,
                                  [&has_any](Slot /*slot*/) { has_any = true; });
    }
    if (has_any) {
        cache_.traces_.forget_ground();
        cache_.traces_.invalidate();
    }
}

void CollisionScene::cache_body(const PosedBody& body, Margin margin,
                                std::uint32_t& first_rank) const {
    // Only brushes are cached, and only beside the static world's brushes.
    const detail::BrushSet& set = body.brushes();
    if (cache_.traces_.holds_hull() || body.shape->is_swept_locally || set.traces_hulls(margin) ||
        !set.meshes().empty()) {
        cache_.traces_.bypass();
        return;
    }
    cache_.placer_.for_each_brush(body, cache_.space_, first_rank,
                                  [this](const PackedBrush& brush) { cache_brush(brush); });
    first_rank += static_cast<std::uint32_t>(set.brushes().size());
}

void CollisionScene::cache_brush(const PackedBrush& brush) const {
    auto& planes = cache_.planes_;
    const PlaneBlock* const first = planes.end();
    const bool fits = std::ranges::all_of(
        brush.slanted, [&planes](const PlaneBlock& block) { return planes.add(block); });
    PackedBrush copy = brush;
    copy.slanted = {first, planes.end()};
    if (fits && cache_.brushes_.add(copy)) {
        cache_.traces_.add_brush(cache_.brushes_.back());
    } else {
        cache_.traces_.bypass();
    }
}

void CollisionScene::cache_bodies(Margin margin) const {
    assert(still_set_ != nullptr);
    CollisionCache& traces = cache_.traces_;
    const Box& space = cache_.space_ = traces.space();
    cache_.watched_low_ = Float4{space.min} + Float4{CollisionCache::hit_distance};
    cache_.watched_high_ = Float4{space.max} - Float4{CollisionCache::hit_distance};
    cache_.has_solids_ = cache_.has_zones_ = cache_.has_dynamic_bodies_ = false;
    cache_.watches_all_ = true;
    cache_.watched_.clear();
    cache_.brushes_.clear();
    cache_.planes_.clear();
    auto first_rank = static_cast<std::uint32_t>(still_set_->brushes().size());
    const Float4 low{space.min};
    const Float4 high{space.max};
    focus_on(low, high);
    for_each_body(true, low, high, [this](BodyIndex /*zone*/) { cache_.has_zones_ = true; });
    for_each_body(false, low, high, [&](BodyIndex index) {
        cache_.has_solids_ = true;
        const PosedBody body = posed_body(index);
        const bool touches = body.touches(space);
        cache_.watches_all_ = cache_.watched_.add({body, index, touches}) && cache_.watches_all_;
        if (touches) {
            cache_body(body, margin, first_rank);
        }
    });
    if (dynamic_.set != nullptr) {
        dynamic_.set->for_each_in(space, dynamic_.solid, dynamic_.self, [&](Slot slot) {
            cache_.has_dynamic_bodies_ = true;
            cache_body((*dynamic_.set)[slot], margin, first_rank);
        });
    }
}

void LevelScene::find_bodies(Float4 low, Float4 high, Callback<const BodyRange&> visit) const {
    bodies_.for_each_in(low, high, [&](BodyId id) {
        const Body& body = bodies_[id];
        visit({Float4{body.range.min}, Float4{body.range.max}, id, body.is_zone});
    });
}

std::optional<float> LevelScene::touch_of(BodyId zone, const Sweep& move) const {
    assert(zone != 0);
    const Body& body = bodies_[zone];
    const Box start = moved(move.box, move.from);
    if (body.is_box && glm::all(glm::lessThan(glm::max(start.min, body.bounds.min),
                                              glm::min(start.max, body.bounds.max)))) {
        return 0.0F;
    }
    const Hit hit = body.shape.sweep(move);
    if (hit.starts_solid) {
        return 0.0F;
    }
    return hit.fraction < 1.0F ? std::optional{hit.fraction} : std::nullopt;
}

}  // namespace strafelab
