#pragma once

#include "collision/packed_brush.hpp"

#include <strafelab/collider.hpp>

#include <bit>
#include <cassert>
#include <cstddef>
#include <limits>
#include <optional>

namespace strafelab {

/// Where the games' sweeps differ.
struct MarginRules {
    /// How far short of a surface a hit stops the box.
    float gap = 1.0F / 32.0F;
    /// Quake II and III: touching is solid, the gap counts in deciding whether a brush is hit, and
    /// a move that ends within the gap of a "soft" plane hits it.
    bool padded = false;
    /// Quake II: a brush that is entered a whole move or more before the start is ignored, so a
    /// move that grazes it from within the gap may sink in.
    bool forgives_grazing = false;
    /// Quake III: every plane is soft. Otherwise only those facing the box's shorter end are.
    bool all_soft = false;
    /// Source: none is.
    bool none_soft = false;
    /// Quake III and Source: a sweep that never leaves solid does not move.
    bool solid_holds = false;
    /// Our own: the surface that is really met first wins, so the seam between two brushes is
    /// never hit. The games compare where each brush would stop the box.
    bool seamless = false;
    /// Quake: a compiled map is traced through its own hulls, for the boxes that it has them for.
    bool traces_hulls = false;
    /// Quake III: a facet of a patch stops only what comes from outside and in front.
    bool one_sided_facets = false;
};

[[nodiscard]] constexpr MarginRules rules_of(Margin margin) {
    switch (margin) {
    case Margin::standard:
        return {.seamless = true};
    case Margin::quake:
        return {.traces_hulls = true};
    case Margin::quake2:
        return {.padded = true, .forgives_grazing = true};
    case Margin::quake3:
        return {.gap = 1.0F / 8.0F,
                .padded = true,
                .all_soft = true,
                .solid_holds = true,
                .one_sided_facets = true};
    case Margin::source:
        return {.padded = true, .none_soft = true, .solid_holds = true};
    }
    return {};
}

/// How a straight move passes one brush, worked out four planes at a time.
template <Margin Rules>
struct BrushClip {
    static constexpr MarginRules rules = rules_of(Rules);
    static constexpr float never = std::numeric_limits<float>::infinity();

    float entry = -never;   ///< When the last plane is entered, as a share of the move.
    float exit = never;     ///< When the first plane is left.
    float stop = 0.0F;      ///< Where the entered plane stops the box; negative within the gap.
    std::size_t plane = 0;  ///< Which plane that is.
    bool starts_outside = false;
    bool ends_outside = false;

    /// Returns false if the brush is missed.
    [[gnu::always_inline]] bool pass(const PackedBrush& brush, const Path& path) {
        if (rules.one_sided_facets && brush.kind == BrushKind::facet) {
            return pass_facet(brush, path);
        }
        // The usual hit goes in through one face of a box and ends inside it.
        const Heights top = brush.above_tops(path);
        const Heights bottom = brush.below_bottoms(path);
        const LaneBits entered =
            (outside(top.start) & xyz_lanes) | (outside(bottom.start) & xyz_lanes) << 4U;
        const LaneBits left = outside(greater(top.end, bottom.end)) & xyz_lanes;
        if (left == 0 && entered != 0 && (entered & (entered - 1)) == 0 && brush.slanted.empty()) {
            const auto face = static_cast<std::size_t>(std::countr_zero(entered));
            const Heights& heights = face < 4 ? top : bottom;
            const Float4 drop = heights.start - heights.end;
            stop = ((heights.start - Float4{rules.gap}) / drop).floats()[face % 4];
            entry = rules.seamless ? (heights.start / drop).floats()[face % 4] : stop;
            plane = face;
            starts_outside = true;
            return true;
        }
        const std::optional<BrushClip> whole = plane_by_plane(brush, path);
        *this = whole.value_or(BrushClip{});
        return whole.has_value();
    }

    [[nodiscard]] static LaneBits outside(Float4 height) {
        return (rules.padded ? Float4{} < height : Float4{} <= height).bits();
    }

private:
    [[gnu::always_inline]] static std::optional<BrushClip> plane_by_plane(const PackedBrush& brush,
                                                                          const Path& path) {
        BrushClip clip;
        const bool met =
            brush.all_planes(path, [&](const Heights& heights, LaneBits used, std::size_t first) {
                LaneBits soft = rules.none_soft ? 0U : used;
                if constexpr (rules.padded && !rules.all_soft && !rules.none_soft) {
                    soft =
                        (Float4{} < brush.rises(first) * (path.box_max + path.box_min).splat<2>())
                            .bits();
                }
                return clip.take(heights, used, soft, first);
            });
        return met ? std::optional{clip} : std::nullopt;
    }

    /// A facet reports a start in solid only for a sweep of zero length.
    [[gnu::noinline]] bool pass_facet(const PackedBrush& facet, const Path& path) {
        assert(!facet.slanted.empty());
        const bool met = facet.all_planes(path, [&](const Heights& heights, LaneBits used,
                                                    std::size_t first) {
            const LaneBits clear = outside(heights.start) &
                                   (lesser(heights.start, Float4{rules.gap}) <= heights.end).bits();
            const LaneBits crossed = outside(greater(heights.start, heights.end)) & used;
            for (std::size_t lane = 0; lane < 4 && first >= PackedBrush::first_slanted; ++lane) {
                if ((crossed & ~clear & 1U << lane) != 0) {
                    cross_facet(heights.start.floats()[lane], heights.end.floats()[lane],
                                first + lane);
                }
            }
            return (clear & used) == 0;
        });
        if (!starts_outside) {
            return met && all_of_xyz(abs(path.to - path.from) <= Float4{});
        }
        return met && facet.normal(plane) != -facet.normal(PackedBrush::first_slanted);
    }

    void cross_facet(float start, float end, std::size_t index) {
        if (start <= end) {
            leave(start, start - end);
            return;
        }
        starts_outside = true;
        if (const float when = std::max((start - rules.gap) / (start - end), 0.0F); when > entry) {
            entry = stop = when;
            plane = index;
        }
    }

    /// Takes the planes numbered from `first`. Returns false if one of them proves that the brush
    /// is missed.
    bool take(const Heights& heights, LaneBits used, LaneBits soft, std::size_t first) {
        const LaneBits from_outside = outside(heights.start) & used;
        const LaneBits to_outside = outside(heights.end) & used;
        LaneBits clear = to_outside;
        if constexpr (rules.padded) {
            clear &= ~soft | (lesser(heights.start, Float4{rules.gap}) <= heights.end).bits();
        }
        if ((from_outside & clear) != 0) {
            return false;
        }
        for (LaneBits lanes = from_outside | to_outside; lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
            const float start = heights.start.floats()[lane];
            const float drop = start - heights.end.floats()[lane];
            if ((from_outside >> lane & 1U) != 0) {
                enter(start, drop, first + lane);
            } else {
                leave(start, drop);
            }
        }
        return true;
    }

    void enter(float start, float drop, std::size_t index) {
        starts_outside = true;
        const float when = (rules.padded ? start - rules.gap : start) / drop;
        if (when >= entry) {
            entry = when;
            stop = rules.padded ? when : (start - rules.gap) / drop;
            plane = index;
        }
    }

    void leave(float start, float drop) {
        ends_outside = true;
        const float when = (rules.padded ? start + rules.gap : start) / drop;
        exit = when < exit ? when : exit;
    }
};

}  // namespace strafelab
