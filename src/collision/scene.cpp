#include "collision/scene.hpp"

#include "base/box.hpp"
#include "collision/posed_mesh.hpp"
#include "collision/trace.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

Box space_of(const Path& path, float gap) {
    // A little more, for the rounding of a pose.
    const Float4 margin{gap + 1.0F / 16.0F};
    return {(lesser(path.from, path.to) + path.box_min - margin).xyz(),
            (greater(path.from, path.to) + path.box_max + margin).xyz()};
}

Box space_of(const detail::CollisionCache& nearby) {
    return space_of({Float4{nearby.low}, Float4{nearby.high}, {}, {}}, cache_margin);
}

void move_brush(PackedBrush& brush, std::span<PlaneBlock> room, Float4 offset) {
    brush.min = brush.min + offset;
    brush.max = brush.max + offset;
    for (std::size_t i = 0; i < brush.slanted.size(); ++i) {
        room[i] = brush.slanted[i];
        room[i].distance = room[i].distance + dot(room[i].normal, spread(offset));
    }
    brush.slanted = room.first(brush.slanted.size());
}

}  // namespace

SceneCache::SceneCache(const Bodies& bodies) : bodies_(bodies.size()), listed_(bodies.size()) {
    std::vector<std::size_t> ends;
    for (BodyId id = 1; id < bodies.size(); ++id) {
        const Body& body = bodies[id];
        bodies_[id].bounds = body.bounds;
        for (const PackedBrush& brush : body.is_zone ? std::span<const PackedBrush>{}
                                                     : detail::BrushSet::of(body.shape).brushes()) {
            const std::size_t turned =
                body.turnable.empty() ? 0 : body.turnable[brush.rank].blocks();
            planes_.resize(planes_.size() + std::max(brush.slanted.size(), turned));
            ends.push_back(planes_.size());
        }
    }
    std::size_t begin = 0;
    for (const std::size_t end : ends) {
        brushes_.push_back({{}, std::span{planes_}.subspan(begin, end - begin)});
        begin = end;
    }
    solids_.reserve(bodies.size());
    zones_.reserve(bodies.size());
}

void Scene::find_neighbours(Float4 low, Float4 high) const {
    const Float4 room{128.0F};
    cache_.low_ = low - room;
    cache_.high_ = high + room;
    cache_.solids_.clear();
    cache_.zones_.clear();
    bodies_.for_each_in(cache_.low_, cache_.high_, [this](BodyId id) {
        const Body& body = bodies_[id];
        if (!cache_.listed_[id]) {
            cache_.listed_[id] = true;
            (body.is_zone ? cache_.zones_ : cache_.solids_)
                .push_back({Float4{body.range.min}, Float4{body.range.max}, id});
        }
    });
    for (std::vector<SceneCache::Neighbour>* list : {&cache_.solids_, &cache_.zones_}) {
        std::sort(list->begin(), list->end(),
                  [](const auto& a, const auto& b) { return a.body < b.body; });
        for (const SceneCache::Neighbour& neighbour : *list) {
            cache_.listed_[neighbour.body] = false;
        }
    }
}

void Scene::settle(BodyId body, const Pose& pose) const {
    SceneCache::PlacedBody& last = cache_.bodies_[body];
    if (pose == last.pose) {
        return;
    }
    const Box bounds = posed(bodies_[body].bounds, bodies_[body].hinge, pose);
    assert(!pose.present || bodies_[body].hinge.axis != zero_vector ||
           (glm::all(glm::lessThanEqual(bodies_[body].range.min, bounds.min)) &&
            glm::all(glm::lessThanEqual(bounds.max, bodies_[body].range.max))));
    const Box listed = space_of(cache_.nearby_);
    cache_.brushes_are_stale_ =
        cache_.brushes_are_stale_ || overlap(listed, bounds) || overlap(listed, last.bounds);
    cache_.nearby_.ground_test.known = false;
    last = {pose, bounds, last.version + 1};
}

const PackedBrush& Scene::placed(BodyId body, const PackedBrush& built) const {
    const Body& whole = bodies_[body];
    const SceneCache::PlacedBody& now = cache_.bodies_[body];
    SceneCache::PlacedBrush& copy = cache_.brushes_[whole.first_brush + built.rank];
    if (std::exchange(copy.version, now.version) != now.version) {
        copy.brush = built;
        copy.brush.body = body;
        copy.brush.rank += whole.first_brush + static_cast<std::uint32_t>(still().brushes().size());
        if (now.pose.degrees == 0.0F) {
            move_brush(copy.brush, copy.room, Float4{now.pose.offset});
        } else {
            copy.brush.kind =
                BrushKind::plain;  // A hull cannot turn, nor a facet's planes keep their order.
            whole.turnable[built.rank].place(copy.brush, copy.room,
                                             matrix_of({whole.hinge.axis, now.pose.degrees}),
                                             whole.hinge.pivot + now.pose.offset);
        }
    }
    return copy.brush;
}

void Scene::for_each_brush(BodyId body, const Box& box, const VisitBrush& visit) const {
    const SceneCache::PlacedBody& now = cache_.bodies_[body];
    if (!now.pose.present || !overlap(box, now.bounds)) {
        return;
    }
    const Box own =
        posed(moved(box, -now.pose.offset), bodies_[body].hinge, {.degrees = -now.pose.degrees});
    detail::BrushSet::of(bodies_[body].shape)
        .for_each_in(Float4{own.min}, Float4{own.max},
                     [&](const PackedBrush& built) { visit(placed(body, built)); });
}

auto Scene::search_past(BodyId ignored) const {
    return [this, ignored](const Path& path, float gap, auto visit) {
        still()(path, gap, visit);
        const Box box = space_of(path, gap);
        bodies_.for_each_in(Float4{box.min}, Float4{box.max}, [&](BodyId body) {
            if (body != ignored && !bodies_[body].is_zone) {
                settle(body, pose_of(body));
                for_each_brush(body, box, std::ref(visit));
            }
        });
    };
}

void Scene::sweep_hulls(BodyId body, const Sweep& sweep, std::size_t hull, Hit& best) const {
    if (const Pose& pose = cache_.bodies_[body].pose; pose.present && pose.degrees == 0.0F) {
        Hit hit = detail::BrushSet::of(bodies_[body].shape).sweep_hulls(sweep, hull, pose.offset);
        hit.body = hit.fraction < 1.0F ? body : 0;
        keep_earlier(best, hit);
    }
}

void Scene::show_triangles(BodyId body, const Path& path, TriangleSweep& triangles) const {
    const SceneCache::PlacedBody& now = cache_.bodies_[body];
    const detail::MeshSet& meshes = detail::BrushSet::of(bodies_[body].shape).meshes();
    if (!meshes.empty() && now.pose.present && overlap(space_of(path, 0.0F), now.bounds)) {
        const Hinge& hinge = bodies_[body].hinge;
        const glm::mat3 turned =
            now.pose.degrees == 0.0F ? glm::mat3{1.0F} : matrix_of({hinge.axis, now.pose.degrees});
        PosedMeshes{meshes, body, turned, hinge.pivot, now.pose.offset}(path, triangles);
    }
}

Hit Scene::sweep_past(BodyId ignored, const Sweep& sweep) const {
    if (!bodies_.has_meshes()) {
        return sweep_brushes_past(ignored, sweep);
    }
    const auto search = [&](const Path& path, TriangleSweep& triangles) {
        still().meshes().show(path, triangles);
        const Box box = space_of(path, 0.0F);
        bodies_.for_each_in(Float4{box.min}, Float4{box.max}, [&](BodyId body) {
            if (body != ignored && !bodies_[body].is_zone) {
                settle(body, pose_of(body));
                show_triangles(body, path, triangles);
            }
        });
    };
    return trace_with_triangles(
        sweep, [&](const Sweep& part) { return sweep_brushes_past(ignored, part); }, search);
}

Hit Scene::sweep_brushes_past(BodyId ignored, const Sweep& sweep) const {
    const auto search = search_past(ignored);
    const std::optional<std::size_t> hull = still().hull_for(sweep.box, sweep.margin);
    if (!hull) {
        return trace(sweep, search);
    }
    Hit hit = trace(sweep, without_stand_ins(search));
    sweep_hulls(0, sweep, *hull, hit);
    const Box space = swept_bounds(sweep);
    bodies_.for_each_in(Float4{space.min}, Float4{space.max}, [&](BodyId body) {
        if (body != ignored && !bodies_[body].is_zone) {
            sweep_hulls(body, sweep, *hull, hit);
        }
    });
    return hit;
}

Contents Scene::contents(glm::vec3 point, Margin margin) const {
    const auto search = search_past(0);
    return still().traces_hulls(margin)
               ? still().with_hull_contents(contents_at(point, margin, without_stand_ins(search)),
                                            point)
               : contents_at(point, margin, search);
}

Hit Scene::sweep_body(BodyId body, const Pose& pose, const Sweep& sweep) const {
    settle(body, pose);
    if (!bodies_.has_meshes()) {
        return sweep_brushes_of(body, sweep);
    }
    return trace_with_triangles(
        sweep, [&](const Sweep& part) { return sweep_brushes_of(body, part); },
        [&](const Path& path, TriangleSweep& triangles) { show_triangles(body, path, triangles); });
}

Hit Scene::sweep_brushes_of(BodyId body, const Sweep& sweep) const {
    const auto search = [&](const Path& path, float gap, auto visit) {
        for_each_brush(body, space_of(path, gap), std::ref(visit));
    };
    const std::optional<std::size_t> hull = still().hull_for(sweep.box, sweep.margin);
    if (!hull) {
        return trace(sweep, search);
    }
    Hit hit = trace(sweep, without_stand_ins(search));
    sweep_hulls(body, sweep, *hull, hit);
    return hit;
}

std::optional<float> Scene::touch_of(BodyId zone, const Sweep& move) const {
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

void Scene::update_hull_cache(const QueryBounds& reach) const {
    detail::CachedHull& hull = cache_.nearby_.hull;
    strafelab::update_hull_cache(cache_.nearby_, still(), reach);
    const Box space = grown(space_of(hull), glm::vec3{1.0F});
    for_each_solid(Float4{space.min}, Float4{space.max}, [&](BodyId body) {
        settle(body, pose_of(body));
        const SceneCache::PlacedBody& now = cache_.bodies_[body];
        hull.serves = hull.serves && !(now.pose.present && overlap(space, now.bounds));
    });
}

detail::CollisionCache& Scene::update_cache(const QueryBounds& reach) const {
    detail::CollisionCache& nearby = cache_.nearby_;
    if (still().traces_hulls(reach.margin)) {
        update_hull_cache(reach);
        return nearby;
    }
    const auto for_each_body = [&](auto visit) {
        // With too many brushes to list, the last ground test still depends on what is in reach.
        const Float4 margin{2.0F * cache_margin};
        const bool known = covers(nearby, reach.low, reach.high);
        for_each_solid((known ? Float4{nearby.low} : reach.low) - margin,
                       (known ? Float4{nearby.high} : reach.high) + margin, visit);
    };
    const auto update = [this](BodyId body) { settle(body, pose_of(body)); };

    if (covers(nearby, reach.low, reach.high)) {
        for_each_body(update);
        if (!cache_.brushes_are_stale_) {
            return nearby;
        }
    }
    refill(nearby, still(), reach);
    for_each_body([&](BodyId body) {
        update(body);
        for_each_brush(body, space_of(nearby),
                       [&nearby](const PackedBrush& brush) { add_brush(nearby, brush); });
        // Triangles that move are not listed.
        if (const SceneCache::PlacedBody& now = cache_.bodies_[body];
            !detail::BrushSet::of(bodies_[body].shape).meshes().empty() && now.pose.present &&
            overlap(space_of(nearby), now.bounds)) {
            forget(nearby);
        }
    });
    cache_.brushes_are_stale_ = false;
    return nearby;
}

}  // namespace strafelab
