#pragma once

#include "collision/box.hpp"
#include "collision/brush_set.hpp"
#include "collision/trace.hpp"

#include <array>

namespace strafelab {

/// A collider as one tick sees it. A tick asks half a dozen questions about nearly the same place,
/// so of a `World` the few brushes there are looked up once. The answers are the collider's own, to
/// the bit: a question that reaches outside, or is put to any other collider, is passed on.
class Vicinity {
public:
    Vicinity(const Collider& collider, Margin margin)
        : collider_(collider), margin_(margin),
          reach_(rules_of(margin).padded ? 2.0F * rules_of(margin).gap : 0.0F) {}

    /// `world` must be the collider.
    void gather(const World& world, Float4 low, Float4 high) {
        const PackedBrush** solid = solids_.data();
        const PackedBrush** liquid = liquids_.data();
        bool too_many = false;
        detail::BrushSet::of(world).for_each_in(
            low - reach_, high + reach_, [&](const PackedBrush& brush) {
                if (brush.contents >= Contents::clip && solid != solids_.data() + solids_.size()) {
                    *solid++ = &brush;
                } else if (brush.contents < Contents::clip &&
                           liquid != liquids_.data() + liquids_.size()) {
                    *liquid++ = &brush;
                } else {
                    too_many = true;
                }
            });
        near_solids_ = {solids_.data(), solid};
        near_liquids_ = {liquids_.data(), liquid};
        low_ = too_many ? low_ : low;
        high_ = high;
        world_ = detail::BrushSet::of(world).fingerprint();
    }

    /// The fingerprint of the world gathered from; 0 for a collider that may change.
    [[nodiscard]] std::uint64_t world() const { return world_; }

    [[nodiscard, gnu::always_inline]] Hit sweep(const Path& path, Blockers blockers) const {
        const Float4 low = lesser(path.from, path.to);
        const Float4 high = greater(path.from, path.to);
        if (!covers(low + path.box_min, high + path.box_max)) {
            return ask(path, blockers);
        }
        // Most sweeps pass everything by, and most of the rest meet one box.
        const PackedBrush* met = nullptr;
        for (const PackedBrush* brush : near_solids_) {
            if (touches(*brush, path, low - reach_, high + reach_)) {
                if (met != nullptr) {
                    return sweep_all(path, blockers);
                }
                met = brush;
            }
        }
        return met == nullptr ? Hit{.end = path.to.xyz()} : sweep_one(path, blockers, *met);
    }

    /// Whether the box is clear of all that stops a player. The path must have no length.
    [[nodiscard]] bool is_free(const Path& at) const {
        for (const PackedBrush* brush : near_solids_) {
            if (touches(*brush, at, at.from, at.from) && is_in(*brush, at)) {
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
        return near_liquids_.empty() && covers(Float4{point}, Float4{point}) ? Contents::empty
                                                                             : find_liquid(point);
    }

private:
    using Brushes = std::span<const PackedBrush* const>;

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

    [[nodiscard]] Hit ask(const Path& path, Blockers blockers) const;
    [[nodiscard]] Hit sweep_all(const Path& path, Blockers blockers) const;
    [[nodiscard]] Hit sweep_one(const Path& path, Blockers blockers,
                                const PackedBrush& brush) const;
    [[nodiscard]] Contents find_liquid(glm::vec3 point) const;

    const Collider& collider_;
    Margin margin_;
    std::uint64_t world_ = 0;
    Float4 reach_;  ///< How far from a path a brush can be and still be hit.
    Float4 low_{std::numeric_limits<float>::infinity()};
    Float4 high_;
    Brushes near_solids_;
    Brushes near_liquids_;
    // Storage for those two, set only as far as they reach.
    std::array<const PackedBrush*, 24> solids_;
    std::array<const PackedBrush*, 8> liquids_;
};

}  // namespace strafelab
