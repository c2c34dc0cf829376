#pragma once

// The one sweep routine. It is given a search: `search(path, gap, visit)` calls `visit(brush)` for
// at least every brush that comes within `gap` of the path.

#include "collision/brush_clip.hpp"

#include <algorithm>
#include <tuple>
#include <type_traits>

namespace strafelab {

/// Whether a point in this brush has its contents, rather than what was `found` there before.
[[nodiscard]] inline bool outweighs(const PackedBrush& brush, Contents found) {
    return weight_of(brush.contents) > weight_of(found) && brush.kind != BrushKind::facet;
}

/// Whether a box at the start of the path overlaps the brush.
template <Margin Rules>
[[nodiscard]] bool starts_in(const PackedBrush& brush, const Path& path) {
    return brush.all_planes(path, [](const Heights& heights, LaneBits used, std::size_t /*first*/) {
        return (BrushClip<Rules>::outside(heights.start) & used) == 0;
    });
}

/// A box that meets a brush right on an edge may be turned by either face. Taking the one that it
/// approaches more slowly lets it skim over seams that stick out by a rounding error.
[[nodiscard]] inline std::size_t gentlest_plane(const PackedBrush& brush, const Path& path,
                                                float entry, std::size_t entered) {
    constexpr float edge_width = 1.0F / 256.0F;
    if (brush.slanted.empty()) {
        // Most hits are well inside one face of a box.
        const auto near = [entry](const Heights& heights) {
            return (Float4{-edge_width} <
                    heights.start - (heights.start - heights.end) * Float4{entry})
                       .bits() &
                   xyz_lanes;
        };
        if ((near(brush.above_tops(path)) | near(brush.below_bottoms(path)) << 4U) ==
            1U << entered) {
            return entered;
        }
    }
    float slowest = std::numeric_limits<float>::infinity();
    std::ignore =
        brush.all_planes(path, [&](const Heights& heights, LaneBits used, std::size_t first) {
            const Float4 drop = heights.start - heights.end;
            const Float4 height = heights.start - drop * Float4{entry};
            for (LaneBits lanes = (Float4{-edge_width} < height).bits() & used; lanes != 0;
                 lanes &= lanes - 1) {
                const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
                if (drop.floats()[lane] < slowest) {
                    slowest = drop.floats()[lane];
                    entered = first + lane;
                }
            }
            return true;
        });
    return entered;
}

template <Margin Rules, class Search>
[[nodiscard]] bool ends_in_solid(const Path& path, Float4 end, ContentsMask blockers,
                                 const Search& search) {
    const Path there{end, end, path.box_min, path.box_max};
    bool solid = false;
    search(there, 0.0F, [&](const PackedBrush& brush) {
        const bool is_passed = rules_of(Rules).one_sided_facets && brush.kind == BrushKind::facet;
        solid = solid || (brush.is_among(blockers) && !is_passed && starts_in<Rules>(brush, there));
    });
    return solid;
}

/// Fills in the face of the brush that the path has entered.
template <Margin Rules>
void describe_hit(Hit& hit, const PackedBrush& brush, const Path& path,
                  const BrushClip<Rules>& clip) {
    const std::size_t plane =
        rules_of(Rules).seamless ? gentlest_plane(brush, path, clip.entry, clip.plane) : clip.plane;
    hit.normal = brush.normal(plane);
    hit.surface = brush.surface(plane);
    hit.body = brush.body;
    hit.contents = brush.contents;
}

/// `Temporary` says that a brush may be overwritten once `visit` has returned.
template <Margin Rules, bool Temporary = false, class Search>
[[nodiscard]] Hit trace(const Path& path, ContentsMask blockers, const Search& search) {
    constexpr MarginRules rules = rules_of(Rules);

    Hit hit;
    BrushClip<Rules> first;
    const PackedBrush* first_brush = nullptr;
    std::uint32_t first_rank = 0;
    bool met_slanted = false;
    bool may_sink = false;
    search(path, rules.padded ? rules.gap : 0.0F, [&](const PackedBrush& brush) {
        BrushClip<Rules> clip;
        met_slanted = met_slanted || !brush.slanted.empty();
        if (!brush.is_among(blockers) || !clip.pass(brush, path)) {
            return;
        }
        if (!clip.starts_outside) {
            hit.starts_solid = true;
            hit.all_solid = hit.all_solid || !clip.ends_outside;
        } else if (rules.forgives_grazing && clip.entry <= -1.0F) {
            may_sink = true;
        } else if (clip.entry < clip.exit) {
            const float when = rules.seamless ? clip.entry : clip.stop;
            const float best = rules.seamless ? first.entry : first.stop;
            if (first_brush == nullptr || when < best ||
                (when == best && brush.rank < first_rank)) {
                first = clip;
                first_brush = &brush;
                first_rank = brush.rank;
                if constexpr (Temporary) {
                    describe_hit(hit, brush, path, clip);
                }
            }
        }
    });

    if (Temporary && hit.all_solid) {
        hit = {.starts_solid = true, .all_solid = true};
    }
    Float4 end = path.to;
    if (hit.all_solid && rules.solid_holds) {
        hit.fraction = 0.0F;
        end = path.from;
    } else if (!hit.all_solid && first_brush != nullptr) {
        hit.fraction = std::max(first.stop, 0.0F);
        if constexpr (!Temporary) {
            describe_hit(hit, *first_brush, path, first);
        }
        end = path.from + Float4{hit.fraction} * (path.to - path.from);

        // Stopping part-way can round into a slanted surface that the path only grazes, or end in
        // a corner that a padded sweep cuts. A sweep that starts free must end free.
        if ((met_slanted || rules.padded) && hit.fraction > 0.0F && !hit.starts_solid &&
            !may_sink && ends_in_solid<Rules>(path, end, blockers, search)) {
            hit.fraction = 0.0F;
            end = path.from;
        }
    }
    hit.end = end.xyz();
    return hit;
}

/// Calls `action` with the margin as a type, so that its rules are settled when compiling.
template <class Action>
auto with_rules(Margin margin, Action action) {
    switch (margin) {
    case Margin::quake:
        return action(std::integral_constant<Margin, Margin::quake>{});
    case Margin::quake2:
        return action(std::integral_constant<Margin, Margin::quake2>{});
    case Margin::quake3:
        return action(std::integral_constant<Margin, Margin::quake3>{});
    case Margin::source:
        return action(std::integral_constant<Margin, Margin::source>{});
    case Margin::standard:
        break;
    }
    return action(std::integral_constant<Margin, Margin::standard>{});
}

template <class Search>
[[nodiscard]] Hit trace(const Sweep& sweep, const Search& search) {
    const Path path = path_of(sweep);
    return with_rules(sweep.margin, [&](auto rules) {
        return trace<rules()>(path, mask_of(sweep.blockers), search);
    });
}

/// The same search without the stand-in brushes, for use beside a trace through the hulls.
template <class Search>
[[nodiscard]] auto without_stand_ins(const Search& search) {
    return [&search](const Path& path, float gap, auto visit) {
        search(path, gap, [&visit](const PackedBrush& brush) {
            if (brush.kind != BrushKind::stand_in) {
                visit(brush);
            }
        });
    };
}

template <class Search>
[[nodiscard]] Contents contents_at(glm::vec3 point, Margin margin, const Search& search) {
    const Path path{Float4{point}, Float4{point}, {}, {}};
    Contents found = Contents::empty;
    search(path, 0.0F, [&](const PackedBrush& brush) {
        if (outweighs(brush, found) &&
            with_rules(margin, [&](auto rules) { return starts_in<rules()>(brush, path); })) {
            found = brush.contents;
        }
    });
    return found;
}

}  // namespace strafelab
