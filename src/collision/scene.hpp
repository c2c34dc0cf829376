#pragma once

#include "collision/bodies.hpp"
#include "collision/cache.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace strafelab {

/// The room that a `Scene` works in, and what it remembers from one question to the next. Any
/// state of the same bodies may use it, one at a time, and what it holds changes no answer.
class SceneCache {
public:
    explicit SceneCache(const Bodies& bodies);
    SceneCache(const SceneCache&) = delete;
    SceneCache& operator=(const SceneCache&) = delete;
    SceneCache(SceneCache&&) = default;
    SceneCache& operator=(SceneCache&&) = default;

private:
    friend class Scene;

    struct PlacedBody {
        Pose pose;
        Box bounds;
        std::uint64_t version = 1;
    };
    struct PlacedBrush {
        PackedBrush brush;
        std::span<PlaneBlock> room;
        std::uint64_t version = 0;  ///< Of its body, when it was placed.
    };
    struct Neighbour {
        Float4 low;
        Float4 high;
        BodyId body = 0;
    };

    std::vector<PlacedBody> bodies_;
    std::vector<PlacedBrush> brushes_;
    std::vector<PlaneBlock> planes_;

    // The bodies whose range touches a roomy box around the player, in order.
    Float4 low_{1.0F};
    Float4 high_;
    std::vector<Neighbour> solids_;
    std::vector<Neighbour> zones_;
    std::vector<bool> listed_;

    detail::CollisionCache nearby_;
    bool brushes_are_stale_ = false;
};

/// Bodies as they stand. A body's pose is asked for only when something comes near it, so a
/// distant one costs nothing. It refers to both of its arguments.
class Scene : public Collider {
public:
    Scene(const Bodies& bodies, SceneCache& cache) : bodies_(bodies), cache_(cache) {}

    /// Of a solid body other than the still world.
    [[nodiscard]] virtual Pose pose_of(BodyId body) const = 0;

    [[nodiscard]] Hit sweep(const Sweep& sweep) const final { return sweep_past(0, sweep); }
    [[nodiscard]] Contents contents(glm::vec3 point, Margin margin) const final;
    [[nodiscard]] bool has_hulls() const final { return !still().hulls().empty(); }

    /// A sweep against all but one body.
    [[nodiscard]] Hit sweep_past(BodyId ignored, const Sweep& sweep) const;
    /// A sweep against one body alone, as it would stand in `pose`.
    [[nodiscard]] Hit sweep_body(BodyId body, const Pose& pose, const Sweep& sweep) const;
    /// How far along a move a zone is first touched, if it is.
    [[nodiscard]] std::optional<float> touch_of(BodyId zone, const Sweep& move) const;

    // These call `visit(id)`, in order, for each body whose range touches the box. `visit` must
    // not call either of them.
    template <class Visit>
    void for_each_solid(Float4 low, Float4 high, Visit visit) const {
        for_each_of(cache_.solids_, low, high, visit);
    }
    template <class Visit>
    void for_each_zone(Float4 low, Float4 high, Visit visit) const {
        for_each_of(cache_.zones_, low, high, visit);
    }

    /// The brushes within reach, of all bodies alike.
    [[nodiscard]] detail::CollisionCache& update_cache(const QueryBounds& reach) const;

    [[nodiscard]] const Bodies& bodies() const { return bodies_; }

private:
    using VisitBrush = std::function<void(const PackedBrush&)>;

    template <class Visit>
    void for_each_of(const std::vector<SceneCache::Neighbour>& neighbours, Float4 low, Float4 high,
                     Visit visit) const {
        if (!all_of_xyz((cache_.low_ <= low) & (high <= cache_.high_))) {
            find_neighbours(low, high);
        }
        for (const SceneCache::Neighbour& neighbour : neighbours) {
            if (all_of_xyz((neighbour.low <= high) & (low <= neighbour.high))) {
                visit(neighbour.body);
            }
        }
    }

    [[nodiscard]] const detail::BrushSet& still() const {
        return detail::BrushSet::of(bodies_.still());
    }
    /// Makes `best` the hit on a body's hull, as the body was last settled, if that is earlier.
    void sweep_hulls(BodyId body, const Sweep& sweep, std::size_t hull, Hit& best) const;
    [[nodiscard]] Hit sweep_brushes_past(BodyId ignored, const Sweep& sweep) const;
    /// These two take a body as it was last settled.
    [[nodiscard]] Hit sweep_brushes_of(BodyId body, const Sweep& sweep) const;
    void show_triangles(BodyId body, const Path& path, TriangleSweep& triangles) const;
    void update_hull_cache(const QueryBounds& reach) const;
    void find_neighbours(Float4 low, Float4 high) const;
    /// Notes a body's pose, and forgets what that makes untrue.
    void settle(BodyId body, const Pose& pose) const;
    /// Of a body as it was last settled.
    void for_each_brush(BodyId body, const Box& box, const VisitBrush& visit) const;
    [[nodiscard]] const PackedBrush& placed(BodyId body, const PackedBrush& built) const;
    [[nodiscard]] auto search_past(BodyId ignored) const;

    const Bodies& bodies_;
    SceneCache& cache_;
};

}  // namespace strafelab
