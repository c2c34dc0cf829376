#pragma once

#include "base/box.hpp"
#include "collision/brush_set.hpp"
#include "collision/trace.hpp"

#include <strafelab/detail/memory.hpp>

#include <array>

namespace strafelab {

/// A collider as one tick sees it. A tick asks half a dozen questions about nearly the same place,
/// and so do the next few, so of a `World` the few brushes there are looked up once. The answers
/// are the collider's own, to the bit: a question that reaches outside, or is put to any other
/// collider, is passed on.
class Vicinity {
public:
    Vicinity(const Collider& collider, Margin margin)
        : collider_(collider), margin_(margin),
          reach_(rules_of(margin).padded ? 2.0F * rules_of(margin).gap : 0.0F) {}

    /// Uses `nearby`, first refilling it unless it holds all of `world` from `low` to `high`. The
    /// world must be the collider, and `way` is where the box is heading.
    void gather(const World& world, detail::Nearby& nearby, Float4 low, Float4 high, Float4 way) {
        const detail::BrushSet& set = detail::BrushSet::of(world);
        nearby_ = &nearby;
        if (nearby.world != set.fingerprint() || !covers(low, high)) {
            refill(nearby, set, low, high, way);
        }
        brushes_ = set.brushes().data();
    }

    /// The fingerprint of the world gathered from; 0 for a collider that may change.
    [[nodiscard]] std::uint64_t world() const { return nearby_->world; }

    [[nodiscard, gnu::always_inline]] Hit sweep(const Path& path, Blockers blockers) const {
        const Float4 low = lesser(path.from, path.to);
        const Float4 high = greater(path.from, path.to);
        if (!covers(low + path.box_min, high + path.box_max)) {
            return ask(path, blockers);
        }
        // Most sweeps pass everything by, and most of the rest meet one box.
        const PackedBrush* met = nullptr;
        for (const std::uint32_t index : solids()) {
            if (touches(brushes_[index], path, low - reach_, high + reach_)) {
                if (met != nullptr) {
                    return sweep_all(path, blockers);
                }
                met = &brushes_[index];
            }
        }
        return met == nullptr ? Hit{.end = path.to.xyz()} : sweep_one(path, blockers, *met);
    }

    /// Whether the box is clear of all that stops a player. The path must have no length.
    [[nodiscard]] bool is_free(const Path& at) const {
        for (const std::uint32_t index : solids()) {
            if (touches(brushes_[index], at, at.from, at.from) && is_in(brushes_[index], at)) {
                return false;
            }
        }
        return covers(at.from + at.box_min, at.from + at.box_max) ||
               !ask(at, Blockers::all).starts_solid;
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
    using Indices = std::span<const std::uint32_t>;

    static constexpr detail::Nearby nothing_known{};

    static void refill(detail::Nearby& nearby, const detail::BrushSet& set, Float4 low, Float4 high,
                       Float4 way);

    [[nodiscard]] Indices solids() const {
        return Indices{nearby_->brushes}.first(nearby_->solids);
    }
    [[nodiscard]] Indices liquids() const {
        return Indices{nearby_->brushes}.last(nearby_->liquids);
    }

    [[nodiscard]] bool covers(Float4 low, Float4 high) const {
        return all_of_xyz((Float4{nearby_->low} <= low) & (high <= Float4{nearby_->high}));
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

    [[nodiscard]] Hit ask(const Path& path, Blockers blockers) const;
    [[nodiscard]] Hit sweep_all(const Path& path, Blockers blockers) const;
    [[nodiscard]] Hit sweep_one(const Path& path, Blockers blockers,
                                const PackedBrush& brush) const;
    [[nodiscard]] Contents find_liquid(glm::vec3 point) const;

    const Collider& collider_;
    Margin margin_;
    Float4 reach_;  ///< How far from a path a brush can be and still be hit.
    const detail::Nearby* nearby_ = &nothing_known;
    const PackedBrush* brushes_ = nullptr;
};

}  // namespace strafelab
