#pragma once

#include "base/box.hpp"
#include "collision/cache.hpp"
#include "collision/trace.hpp"

#include <strafelab/detail/memory.hpp>

#include <array>
#include <new>

namespace strafelab {

/// A collider as one tick sees it. A tick asks half a dozen questions about nearly the same place,
/// which the brushes in `nearby` answer. The answers are the collider's own, to the bit: a question
/// that reaches outside is passed on, as all are for a collider that is not ours.
class TraceContext {
public:
    TraceContext(const Collider& collider, detail::CollisionCache& nearby, Margin margin)
        : collider_(collider), nearby_(nearby), margin_(margin),
          reach_(rules_of(margin).padded && !rules_of(margin).none_soft
                     ? 2.0F * rules_of(margin).gap
                     : 0.0F) {}

    [[nodiscard, gnu::always_inline]] Hit sweep(const Path& path, Blockers blockers) const {
        const Float4 low = lesser(path.from, path.to);
        const Float4 high = greater(path.from, path.to);
        if (!covers(low + path.box_min, high + path.box_max)) {
            return ask(path, blockers);
        }
        if (nearby_.triangles.meshes != nullptr) {
            return sweep_with_triangles(path, blockers);
        }
        // Most sweeps pass everything by, and most of the rest meet one box.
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

    /// Sweeps straight down. The test that ends one tick is usually the one that begins the next.
    [[nodiscard]] const Hit& sweep_down(glm::vec3 origin, float depth, Float4 box_min,
                                        Float4 box_max) const {
        detail::GroundTest& last = nearby_.ground_test;
        const bool same_way = last.known && last.margin == margin_ && last.depth == depth &&
                              all_of_xyz(abs(box_max - Float4{last.box_max}) <= Float4{});
        if (!same_way || last.origin != origin) {
            last.margin = margin_;
            last.depth = depth;
            last.origin = origin;
            last.box_max = box_max.floats();
            const Float4 from{origin};
            const Float4 to = from + Float4{glm::vec3{0.0F, 0.0F, -depth}};
            // In place: copying a result that has just been written stalls the processor.
            new (&last.below) Hit(sweep({from, to, box_min, box_max}, Blockers::all));
            last.known = nearby_.fingerprint != 0;
        }
        return last.below;
    }

    /// False if there is surely none within reach.
    [[nodiscard]] bool may_have_ladder() const {
        return nearby_.has_ladder || (nearby_.low[0] > nearby_.high[0] && !nearby_.hull.serves);
    }

    /// Whether the box is clear of all that stops a player. The path must have no length.
    [[nodiscard]] bool is_free(const Path& at) const {
        for (const PackedBrush* brush : solids()) {
            if (touches(*brush, at, at.from, at.from) && is_in(*brush, at)) {
                return false;
            }
        }
        if (!covers(at.from + at.box_min, at.from + at.box_max)) {
            return ask_if_free(at);
        }
        return nearby_.triangles.meshes == nullptr ||
               !sweep_with_triangles(at, Blockers::all).starts_solid;
    }

    [[nodiscard]] Contents contents(glm::vec3 point) const {
        return collider_.contents(point, margin_);
    }

    /// The liquid at a point; `empty` for anything else.
    [[nodiscard]] Contents liquid(glm::vec3 point) const {
        return liquids().empty() && covers(Float4{point}, Float4{point}) ? Contents::empty
                                                                         : find_liquid(point);
    }

private:
    using Brushes = std::span<const PackedBrush* const>;

    [[nodiscard]] Brushes solids() const { return Brushes{nearby_.brushes}.first(nearby_.solids); }
    [[nodiscard]] Brushes liquids() const { return Brushes{nearby_.brushes}.last(nearby_.liquids); }

    [[nodiscard]] bool covers(Float4 low, Float4 high) const {
        return strafelab::covers(nearby_, low, high);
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

    [[nodiscard]] bool hull_serves(const Path& path) const;
    [[nodiscard]] bool ask_if_free(const Path& at) const;
    [[nodiscard]] Hit ask(const Path& path, Blockers blockers) const;
    [[nodiscard]] Hit sweep_all(const Path& path, Blockers blockers) const;
    [[nodiscard]] Hit sweep_with_triangles(const Path& path, Blockers blockers) const;
    [[nodiscard]] Hit sweep_one(const Path& path, Blockers blockers,
                                const PackedBrush& brush) const;
    [[nodiscard]] Contents find_liquid(glm::vec3 point) const;

    const Collider& collider_;
    detail::CollisionCache& nearby_;
    Margin margin_;
    Float4 reach_;  ///< How far from a path a brush can be and still be hit.
};

}  // namespace strafelab
