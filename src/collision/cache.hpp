#pragma once

#include "base/box.hpp"
#include "base/fixed_list.hpp"
#include "collision/brush_set.hpp"
#include "collision/trace.hpp"

#include <array>
#include <cassert>
#include <limits>

namespace strafelab {

/// The space in which a tick is likely to trace.
struct QueryBounds {
    Float4 low;
    Float4 high;
    Float4 way;  ///< The player's expected move.
    const Box& box;
};

/// The few brushes, triangles or hull nodes that are near a player. A tick makes half a dozen
/// traces in nearly the same place, and so do the next few ticks, so all of them go through this.
/// Its answers are the collider's own, to the bit: a trace that leaves the cached space is passed
/// on, and so is every trace through a user's collider.
class CollisionCache {
public:
    /// How far outside the cached space a brush can be and still be hit from within it.
    static constexpr float hit_distance = 2.0F * rules_of(Margin::quake3).gap;
    static constexpr std::size_t max_brushes = 24;

    /// Sets what this tick's traces go through. Unless the cache is new, call `update` next.
    void begin_tick(const Collider& collider, Margin margin) {
        collider_ = &collider;
        if (margin != margin_) {
            set_margin(margin);
        }
    }

    /// Makes it hold the part of `set` that is within `bounds`. Returns whether it was refilled.
    bool update(const detail::BrushSet& set, const QueryBounds& bounds) {
        if (fingerprint_ != set.fingerprint() || source_ != set.brushes().data()) {
            set_source(set);
        }
        if (covers(bounds.low, bounds.high)) {
            return false;
        }
        if (set.traces_hulls(margin_)) {
            return update_hull(set, bounds);
        }
        refill(set, bounds);
        return true;
    }

    [[nodiscard, gnu::always_inline]] Hit sweep(const Path& path, Blockers blockers) const {
        const Float4 low = lesser(path.from, path.to);
        const Float4 high = greater(path.from, path.to);
        if (!covers(low + path.box_min, high + path.box_max)) {
            return sweep_uncached(path, blockers);
        }
        if (triangles_.meshes != nullptr) {
            return sweep_with_triangles(path, blockers);
        }
        // Most sweeps miss everything, and most of the rest touch one brush.
        const PackedBrush* met = nullptr;
        for (const PackedBrush* brush : solids()) {
            if (touches(*brush, path, low - reach_, high + reach_)) {
                if (met != nullptr) {
                    return sweep_all(path, blockers);
                }
                met = brush;
            }
        }
        return met == nullptr ? Hit{.end = path.to.xyz()} : sweep_one(path, blockers, *met);
    }

    /// Sweeps straight down. The test that ends one tick is usually the one that begins the next,
    /// so the last answer is kept.
    [[nodiscard]] const Hit& sweep_down(glm::vec3 origin, float depth, Float4 box_min,
                                        Float4 box_max) {
        const Float4 from{origin};
        const Float4 to = from + Float4{glm::vec3{0.0F, 0.0F, -depth}};
        const Path& last = ground_test_.path;
        if (!all_of_xyz(equal(from, last.from) & equal(to, last.to) &
                        equal(box_max, last.box_max))) {
            test_ground(from, to, box_min, box_max);
        }
        return ground_test_.hit;
    }

    /// As `Collider::has_hulls`.
    [[nodiscard]] bool has_hulls() const {
        return source_is_known() ? has_hulls_ : collider_->has_hulls();
    }

    /// False if there is certainly no ladder near the player.
    [[nodiscard]] bool may_have_ladder() const { return may_have_ladder_; }

    /// Whether the box is clear of all that stops a player. The path must have no length.
    [[nodiscard]] bool is_free(const Path& at) const {
        assert(at.from.xyz() == at.to.xyz());
        for (const PackedBrush* brush : solids()) {
            if (touches(*brush, at, at.from, at.from) && is_in(*brush, at)) {
                return false;
            }
        }
        if (!covers(at.from + at.box_min, at.from + at.box_max)) {
            return is_free_uncached(at);
        }
        return triangles_.meshes == nullptr ||
               !sweep_with_triangles(at, Blockers::all).starts_solid;
    }

    [[nodiscard]] Contents contents(glm::vec3 point) const {
        return collider_->contents(point, margin_);
    }

    /// The liquid at a point; `empty` for anything else.
    [[nodiscard]] Contents liquid(glm::vec3 point) const {
        return liquids().empty() && covers(Float4{point}, Float4{point}) ? Contents::empty
                                                                         : find_liquid(point);
    }

    // A `CollisionScene` adds its bodies, and reports their moves, with these.

    /// All the space in which a body could change a cached answer, just after a refill.
    [[nodiscard]] Box space() const;
    [[nodiscard]] bool holds_hull() const { return hull_.is_current; }
    /// If there are too many, this calls `bypass`.
    void add_brush(const PackedBrush& brush);
    /// Passes every trace on to the collider, until the next refill.
    void bypass();
    /// Makes the next `update` refill it.
    void invalidate();
    void forget_ground() { ground_test_.path.box_max = GroundTest{}.path.box_max; }
    /// Forgets the last ground test unless it lay within this box.
    void keep_ground_within(Float4 low, Float4 high) {
        const Path& path = ground_test_.path;
        if (!all_of_xyz((low <= path.to + path.box_min) & (path.from + path.box_max <= high))) {
            forget_ground();
        }
    }

private:
    using Brushes = std::span<const PackedBrush* const>;

    struct GroundTest {
        static constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

        Path path{.box_max = Float4{unknown}};
        float floor_top =
            unknown;  ///< If it hit only the middle of a box's top, that top's height.
        Hit hit;
    };

    /// A copy of the part of a compiled map's hull that is near the player.
    struct CachedHull {
        // The origins that it covers, for a player with exactly this box.
        Float4 low;
        Float4 high;
        Box box;

        bool is_current = false;   ///< It is in use, in place of the list of brushes.
        bool is_complete = false;  ///< Nothing else of the static world is in its space.
        bool is_usable = false;    ///< Nor is any body.
        bool is_stale = false;     ///< A body has moved since `is_usable` was set.
        Box wet;                   ///< Encloses all the liquid in its space.
        glm::vec3 offset{0.0F};
        std::int32_t root = 0;
        RawArray<HullNode, 40> nodes;

        [[nodiscard]] Box space() const { return {low.xyz() + box.min, high.xyz() + box.max}; }
        [[nodiscard]] bool covers(const Path& path) const;
        void copy_from(const detail::BrushSet& set, Margin margin);
    };

    [[nodiscard]] Brushes solids() const { return {brushes_.data(), solids_}; }
    [[nodiscard]] Brushes liquids() const { return Brushes{brushes_}.last(liquids_); }
    [[nodiscard]] bool source_is_known() const { return fingerprint_ != 0; }

    [[nodiscard]] bool covers(Float4 low, Float4 high) const {
        return all_of_xyz((low_ <= low) & (high <= high_));
    }

    [[nodiscard]] static bool touches(const PackedBrush& brush, const Path& path, Float4 low,
                                      Float4 high) {
        return all_of_xyz(greater(low, brush.min - path.box_max) <=
                          lesser(high, brush.max - path.box_min));
    }

    [[nodiscard]] bool is_in(const PackedBrush& brush, const Path& at) const {
        return rules_of(margin_).padded ? starts_in<Margin::quake2>(brush, at)
                                        : starts_in<Margin::quake>(brush, at);
    }

    void set_margin(Margin margin);
    void set_source(const detail::BrushSet& set);
    /// Empties it, so that every trace is passed on.
    void clear();
    void refill(const detail::BrushSet& set, const QueryBounds& bounds);
    bool update_hull(const detail::BrushSet& set, const QueryBounds& bounds);

    void test_ground(Float4 from, Float4 to, Float4 box_min, Float4 box_max);
    [[nodiscard]] bool is_free_uncached(const Path& at) const;
    [[nodiscard]] Hit sweep_uncached(const Path& path, Blockers blockers) const;
    [[nodiscard]] Hit sweep_all(const Path& path, Blockers blockers) const;
    [[nodiscard]] Hit sweep_with_triangles(const Path& path, Blockers blockers) const;
    [[nodiscard]] Hit sweep_one(const Path& path, Blockers blockers,
                                const PackedBrush& brush) const;
    [[nodiscard]] Contents find_liquid(glm::vec3 point) const;

    /// How far from a path a brush can be and still be hit.
    [[nodiscard]] static constexpr float reach_of(Margin margin) {
        const MarginRules rules = rules_of(margin);
        return rules.padded && !rules.none_soft ? 2.0F * rules.gap : 0.0F;
    }

    // The cached space. `high_` is below `low_` if there is none.
    Float4 low_{1.0F};
    Float4 high_;
    Float4 reach_{reach_of(Margin::standard)};

    const Collider* collider_ = nullptr;
    // Which world it was filled from. An address alone may be reused by another world.
    const PackedBrush* source_ = nullptr;
    std::uint64_t fingerprint_ = 0;

    Margin margin_ = Margin::standard;
    bool has_hulls_ = false;
    bool has_solid_meshes_ = false;
    bool may_have_ladder_ = true;
    std::uint32_t solids_ = 0;   ///< How many of `brushes_` are solid, from the front.
    std::uint32_t liquids_ = 0;  ///< How many are liquid, from the back.
    std::array<const PackedBrush*, max_brushes> brushes_{};
    GroundTest ground_test_;
    CachedHull hull_;
    Box filled_;  ///< The space of the last refill, which `bypass` leaves as it is.
    mutable CachedTriangles triangles_;  ///< Sweeps leave the planes that they work out here.
};

}  // namespace strafelab
