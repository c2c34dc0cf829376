#pragma once

// How the parts of `collision` work together. A `World` is a `BrushSet`: convex brushes found
// through a `Grid`, meshes found through a `BoxTree`, and perhaps a compiled map's hulls. `trace`
// sweeps a box through any brushes. A `CollisionScene` is a static world and bodies that move: its
// broad phase finds the bodies near a query, and `sweep_bodies` traces them together with the
// world. Movement makes its traces through a `CollisionCache`, which a `World` or a
// `CollisionScene` fills.

#include "collision/bodies.hpp"
#include "collision/cache.hpp"
#include "collision/dynamic_set.hpp"

#include <cassert>
#include <optional>

namespace strafelab {

/// A body's place in its scene, from 1; 0 is no body. In a level it is the body's `BodyId` too.
using BodyIndex = std::uint32_t;

/// The index of the body in slot 0 of the scene's `DynamicSet`. All others come before it.
constexpr BodyIndex first_dynamic_body = BodyIndex{1} << 30U;

/// A body in the broad phase, with all the space in which it can matter.
struct BodyRange {
    Float4 low;
    Float4 high;
    BodyIndex body = 0;
    bool is_zone = false;  ///< It stops nothing, and is only ever touched.
};

/// All that a `CollisionScene` remembers between queries. It has a fixed size, and what does not
/// fit is looked up again each time. Any state of the same bodies may use it, one at a time, and
/// what it holds changes no answer.
class SceneCache {
public:
    /// For a scene that lasts one tick.
    SceneCache() {}  // With `= default`, braces would fill the unused room with zeros.
    explicit SceneCache(const Bodies& bodies) : body_count_(bodies.size()) {}

    // It points into itself, so a copy starts empty.
    SceneCache(const SceneCache& other) noexcept : body_count_(other.body_count_) {}
    SceneCache& operator=(const SceneCache& other) noexcept;

private:
    friend class CollisionScene;
    friend class LevelScene;

    /// The first of the bodies that were added, in order and each once.
    struct BodyList {
        bool is_complete = true;  ///< None had to be left out.
        ScratchList<BodyRange, 32> ranges;

        void add(const BodyRange& range);
    };

    struct WatchedBody {
        PosedBody posed;
        BodyIndex index = 0;
        bool is_cached = false;  ///< It touches the space of `traces_`.
    };

    BodyIndex body_count_ = 0;

    // The broad phase: the bodies whose range touches a large box around the player.
    Float4 low_{1.0F};
    Float4 high_;
    BodyList solids_;
    BodyList zones_;

    // The bodies whose moves could outdate `traces_`: all whose range touches this box.
    Float4 watched_low_;
    Float4 watched_high_;
    bool has_solids_ = true;  ///< False if there are none, as in most ticks.
    bool has_zones_ = true;   ///< False if no zone's range touches the box.
    bool watches_all_ = false;
    bool has_dynamic_bodies_ = false;  ///< In `space_`, when `traces_` was filled.
    Box space_;                        ///< All in which a body could change `traces_`.
    ScratchList<WatchedBody, 16> watched_;

    CollisionCache traces_;
    ScratchList<PackedBrush, CollisionCache::max_brushes> brushes_;  ///< The bodies' in `traces_`.
    ScratchList<PlaneBlock, 64> planes_;                             ///< Of those brushes.
    BrushPlacer placer_;
};

/// A static world and bodies in their current poses. A subclass says which bodies there are. A pose
/// is asked for only when a query comes near the body, so a distant one costs nothing.
class CollisionScene : public Collider {
public:
    /// Both arguments must outlive it.
    CollisionScene(const Collider& still, SceneCache& cache)
        : still_(still), still_set_(detail::BrushSet::behind(still)), cache_(cache) {}

    /// From now on its sweeps meet these bodies too. The set must outlive it.
    void see(const DynamicView& dynamic) { dynamic_ = dynamic; }
    [[nodiscard]] const DynamicView& dynamic() const { return dynamic_; }

    /// A solid body as it stands now. It is not asked for a dynamic one.
    [[nodiscard]] virtual PosedBody posed_body(BodyIndex body) const = 0;

    [[nodiscard]] Hit sweep(const Sweep& sweep) const final { return sweep_past(0, sweep); }
    [[nodiscard]] Contents contents(glm::vec3 point, Margin margin) const final;
    [[nodiscard]] bool has_hulls() const final {
        return still_set_ != nullptr ? !still_set_->hulls().empty() : still_.has_hulls();
    }

    /// A sweep against all but one body.
    [[nodiscard]] Hit sweep_past(BodyIndex ignored, const Sweep& sweep) const;
    /// A sweep against one body alone.
    [[nodiscard]] Hit sweep_body(const PosedBody& body, const Sweep& sweep) const {
        return sweep_bodies(nullptr, only(body), sweep, cache_.placer_);
    }

    // The next four leave out the dynamic bodies.

    // Quick tests, which are false only if no such body's range touches the box.
    [[nodiscard]] bool may_have_solids(Float4 low, Float4 high) const {
        return cache_.has_solids_ || !is_watched(low, high);
    }
    [[nodiscard]] bool may_have_zones(Float4 low, Float4 high) const {
        return cache_.has_zones_ || !is_watched(low, high);
    }

    // These call `visit(index)`, in order, for each body whose range touches a box near the player.
    // `visit` may sweep, but must not call either of them.
    template <class Visit>
    void for_each_solid(Float4 low, Float4 high, const Visit& visit) const {
        if (may_have_solids(low, high)) {
            focus_on(low, high);
            for_each_body(false, low, high, visit);
        }
    }
    template <class Visit>
    void for_each_zone(Float4 low, Float4 high, const Visit& visit) const {
        if (may_have_zones(low, high)) {
            focus_on(low, high);
            for_each_body(true, low, high, visit);
        }
    }

    /// The cache for one tick's traces, up to date. No body may move during that tick.
    [[nodiscard]] CollisionCache& begin_tick(const QueryBounds& bounds, Margin margin) const {
        CollisionCache& traces = cache_.traces_;
        traces.begin_tick(*this, margin);
        if (still_set_ != nullptr) {
            traces.keep_ground_within(cache_.watched_low_, cache_.watched_high_);
            if (cache_.has_solids_) {
                check_watched_bodies();
            }
            if (dynamic_.set != nullptr || cache_.has_dynamic_bodies_) {
                check_dynamic_bodies();
            }
            if (traces.update(*still_set_, bounds)) {
                cache_bodies(margin);
            }
        }
        return traces;
    }

private:
    /// Calls `visit` at least once, in any order, for each body whose range touches the box.
    virtual void find_bodies(Float4 low, Float4 high, Callback<const BodyRange&> visit) const = 0;

    [[nodiscard]] bool lists_cover(Float4 low, Float4 high) const {
        return all_of_xyz((cache_.low_ <= low) & (high <= cache_.high_));
    }

    [[nodiscard]] bool is_watched(Float4 low, Float4 high) const {
        return all_of_xyz((cache_.watched_low_ <= low) & (high <= cache_.watched_high_));
    }

    void focus_on(Float4 low, Float4 high) const {
        if (!lists_cover(low, high)) {
            refill_lists(low, high);
        }
    }

    template <class Visit>
    void for_each_body(bool zones, Float4 low, Float4 high, const Visit& visit) const {
        const SceneCache::BodyList& list = zones ? cache_.zones_ : cache_.solids_;
        if (!list.is_complete || !lists_cover(low, high)) {
            for_each_unlisted(zones, low, high, visit);
            return;
        }
        for (const BodyRange& range : list.ranges) {
            if (all_of_xyz((range.low <= high) & (low <= range.high))) {
                visit(range.body);
            }
        }
    }

    void refill_lists(Float4 low, Float4 high) const;
    void for_each_unlisted(bool zones, Float4 low, Float4 high, Callback<BodyIndex> visit) const;
    [[nodiscard]] auto search_past(BodyIndex ignored) const;

    /// Forgets what the moves of bodies since the last tick have made untrue.
    void check_watched_bodies() const;
    void check_dynamic_bodies() const;
    /// Adds the bodies to a `CollisionCache` that has just been refilled from the static world.
    void cache_bodies(Margin margin) const;
    /// `first_rank` is that of its first brush, and is moved on past its last.
    void cache_body(const PosedBody& body, Margin margin, std::uint32_t& first_rank) const;
    void cache_brush(const PackedBrush& brush) const;

    const Collider& still_;
    const detail::BrushSet* still_set_;  ///< Null for a user's collider.
    SceneCache& cache_;
    DynamicView dynamic_;
};

/// The scene of a level's `Bodies`. A subclass gives their poses.
class LevelScene : public CollisionScene {
public:
    /// Both arguments must outlive it.
    LevelScene(const Bodies& bodies, SceneCache& cache)
        : CollisionScene(bodies.still(), cache), bodies_(bodies) {
        assert(cache.body_count_ == bodies.size());
    }

    /// Of a solid body other than the static world.
    [[nodiscard]] virtual Pose pose_of(BodyId body) const = 0;

    [[nodiscard]] PosedBody posed_body(BodyId body) const final {
        const PosedBody posed = in_pose(body, pose_of(body));
        // The broad phase would miss a body that left its range.
        assert(!posed.present || bodies_[body].hinge.axis != zero_vector ||
               encloses(bodies_[body].range, posed.bounds()));
        return posed;
    }
    /// A body as it would stand in `pose`.
    [[nodiscard]] PosedBody in_pose(BodyId body, const Pose& pose) const {
        assert(body != 0 && !bodies_[body].is_zone);
        return {&bodies_[body], body, pose.present, transform_of(bodies_[body].hinge, pose)};
    }

    /// How far along a move a zone is first touched, if it is.
    [[nodiscard]] std::optional<float> touch_of(BodyId zone, const Sweep& move) const;

    [[nodiscard]] const Bodies& bodies() const { return bodies_; }

private:
    void find_bodies(Float4 low, Float4 high, Callback<const BodyRange&> visit) const final;

    const Bodies& bodies_;
};

}  // namespace strafelab
