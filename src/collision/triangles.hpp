#pragma once

// Sweeping a box against triangles. No game had them, so every margin meets them by our own rule
// and gap. A box meets a triangle as a point meets a solid of 17 planes: two faces, six bounds and
// nine bevels. Cheap tests on four triangles at a time pick out the few that are near a path, and
// only their planes are worked out, or found in a cache.

#include "base/fixed_list.hpp"
#include "collision/box_tree.hpp"
#include "collision/brush_clip.hpp"
#include "collision/seams.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace strafelab {

/// Four triangles, one to a lane.
struct TriangleBlock {
    std::array<Vec3x4, 3> corners;
    Vec3x4 normal;  ///< A unit vector, toward the side from which the corners run anticlockwise.
};

/// What a hit on a mesh reports.
struct MeshLabel {
    Surface surface{};
    BodyId body = 0;
    std::uint64_t rank = 0;  ///< Of two that are hit in the same way, the lower counts.
};

/// The planes of one triangle, moved out by a box. They are numbered in groups of four, one to a
/// lane: the faces, the tops, the bottoms, and then the bevels along x, y and z, an edge to a lane.
/// Spare lanes repeat a plane, or hold one that excludes nothing.
struct TrianglePlanes {
    static constexpr std::size_t groups = 6;
    /// How far a point is above each plane.
    using Heights = std::array<Float4, groups>;

    /// The normals of the planes along each edge and one axis: their parts on the next two axes.
    struct Bevels {
        Float4 a;
        Float4 b;
    };

    TrianglePlanes(const TriangleBlock& block, std::size_t lane, const Path& path);

    /// Moves the planes out by this path's box instead.
    void fit_box(const Path& path);

    [[nodiscard]] Heights heights_of(Float4 point) const;
    [[nodiscard]] glm::vec3 normal_of(std::size_t plane) const;
    [[nodiscard]] Triangle triangle() const;

    Vec3x4 corners;  ///< One to a lane.
    Vec3x4 faces;    ///< Their normals.
    Float4 low;
    Float4 high;
    std::array<Bevels, 3> bevels;
    Heights offsets;  ///< These alone depend on the box.
};

/// Tells apart the blocks of one static world. It is a multiple of 4, so that a lane can be added.
using BlockId = std::uint64_t;
/// For a block that has been moved, and so cannot be recognized again.
constexpr BlockId unnamed_block = 0;

/// The planes of the triangles that sweeps have met lately. The same few serve many ticks.
class PlaneCache {
public:
    PlaneCache() {}  // With `= default`, braces would fill the slots with zeros.

    void clear() { filled_ = 0; }

private:
    friend class TriangleSweep;

    struct Slot {
        TrianglePlanes planes;
        Float4 box_min;
        Float4 box_max;
        BlockId triangle;
    };

    static constexpr std::uint32_t size = 32;

    std::uint32_t filled_ = 0;  ///< A bit for each slot.
    RawArray<Slot, size> slots_;
};

class TriangleSweep;

/// The space around a path in which a sweep is looking for triangles. A search is a function that
/// takes a query, and passes to `meet` at least every block whose bounds touch its corridor.
class TriangleQuery {
public:
    /// The most that a query reaches beyond the box that is swept.
    static constexpr float max_margin = 1.0F / 4.0F;

    /// For the first `share` of the sweep's path.
    TriangleQuery(TriangleSweep& sweep, float share);

    /// Its box includes the margin.
    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] const Corridor& corridor() const { return corridor_; }

    /// Blocks may come in any order. Once something is hit, the query shrinks to end there.
    /// Only the triangles in `lanes` count. Returns whether one is the first hit so far.
    bool meet(const TriangleBlock& block, const MeshLabel& label, BlockId id = unnamed_block,
              LaneBits lanes = all_lanes);

    [[nodiscard]] bool is_ray() const;

private:
    bool meet_lanes(const TriangleBlock& block, const MeshLabel& label, BlockId id, LaneBits lanes);

    TriangleSweep* sweep_;
    float share_;
    Path path_;
    Corridor corridor_;
    bool is_slanted_;  ///< The path is not vertical, so its bounds may hold more than it sweeps.
};

/// Sweeps one path against triangles.
class TriangleSweep {
public:
    struct Contact {
        float entry = 0.0F;         ///< When the box touches the triangle.
        float stop = 0.0F;          ///< When it is a gap short of that, or 0 if it starts nearer.
        glm::vec3 normal{0.0F};     ///< Of the plane that it enters.
        bool is_at_edge = false;    ///< It touches another of the triangle's planes too.
        bool is_near_edge = false;  ///< What it hit may be only a lip.
        Triangle triangle;
        MeshLabel label;
    };

    /// The triangles that the box starts in are added to `seam`, if there is one. No other sweep
    /// may use the `cache` while this one lasts.
    TriangleSweep(const Path& path, PlaneCache& cache, Seam* seam = nullptr);

    /// Call it once, with a search as `TriangleQuery` describes.
    template <class Search>
    void run(const Search& search) {
        // A long probe for the floor usually finds it at once, and the triangles further down are
        // many. So the start of it is tried first.
        constexpr float long_probe = 4.0F;
        constexpr float first_depth = 1.0F / 8.0F;
        const glm::vec3 way = (path_.to - path_.from).xyz();
        const bool is_probe = !is_ray_ && way.z < -long_probe && way.x == 0.0F && way.y == 0.0F;
        for (float share = is_probe ? first_depth / -way.z : 1.0F;; share = 1.0F) {
            TriangleQuery query{*this, share};
            search(query);
            if (share == 1.0F || (first_ && first_->entry <= share)) {
                return;
            }
        }
    }

    /// Whether it still has every triangle that is near the path, as far as the contact. If so,
    /// the next two need no search.
    [[nodiscard]] bool has_kept_all() const { return has_kept_all_; }
    /// Whether the box is in a triangle at a place within three times `room_at` of that path.
    [[nodiscard]] bool is_solid_at(Float4 place) const;
    /// Adds the triangles that a box at the start of `place` is in. That box must be within
    /// `contact_tolerance` of the swept one.
    void add_touched(Seam& seam, const Path& place) const;

    [[nodiscard]] const std::optional<Contact>& first() const { return first_; }
    [[nodiscard]] bool starts_solid() const { return starts_solid_; }
    [[nodiscard]] bool all_solid() const { return all_solid_; }

    /// Whether the box is so small that it is treated as a ray, which needs only the face that it
    /// hit.
    [[nodiscard]] bool is_ray() const { return is_ray_; }

private:
    friend class TriangleQuery;

    using Heights = TrianglePlanes::Heights;

    /// False for a path so long, or so far out, that no query's margin covers its rounding.
    [[nodiscard]] bool is_precise() const {
        return all_of_xyz(margin_ <= Float4{TriangleQuery::max_margin});
    }
    void fill(PlaneCache::Slot& slot, const TriangleBlock& block, std::size_t lane) const;
    [[nodiscard]] const TrianglePlanes& planes_of(const TriangleBlock& block, std::size_t lane,
                                                  BlockId id);
    /// Returns whether the triangle is now the first that is hit.
    bool meet(const TriangleBlock& block, std::size_t lane, const MeshLabel& label, BlockId id);
    static void find_edges(Contact& contact, const TrianglePlanes& planes, const Heights& starts,
                           const Heights& ends);

    Path path_;      ///< With a box that is not too thin.
    Float4 margin_;  ///< A triangle that is further from the path cannot matter.
    bool is_ray_;
    Seam* seam_;

    std::optional<Contact> first_;
    bool starts_solid_ = false;
    bool all_solid_ = false;

    PlaneCache* cache_;
    std::uint32_t kept_ = 0;  ///< A bit for each slot of the cache that this sweep has used.
    bool has_kept_all_;
};

/// Whether a box at the start of `place` is in any triangle. All such are added to `seam`.
template <class Search>
[[gnu::noinline]] bool is_in_triangles(const Path& place, const Search& search,
                                       Seam* seam = nullptr) {
    PlaneCache cache;
    TriangleSweep sweep{place, cache, seam};
    sweep.run(search);
    return sweep.starts_solid();
}

/// A distance that exceeds the rounding error of coordinates at this place.
[[nodiscard]] inline float room_at(Float4 place) {
    const glm::vec3 size = abs(place).xyz();
    return std::clamp(std::max({size.x, size.y, size.z}) * 0x1p-22F, 1.0F / 256.0F, 1.0F / 32.0F);
}

/// The triangles within `reach` of the box at a sweep's contact. The box is shifted and the origin
/// is not, because far from the world's origin a point on the path would be rounded by more than
/// `reach`.
template <class Search>
[[nodiscard]] Seam seam_at(const TriangleSweep& sweep, const Path& path, float reach,
                           const Search& search) {
    const Float4 shift = Float4{sweep.first()->entry} * (path.to - path.from);
    const Float4 low = path.box_min + shift;
    const Float4 high = path.box_max + shift;
    const Path around{path.from, path.from, low - Float4{reach}, high + Float4{reach}};
    Seam seam{path.from.xyz(), {low.xyz(), high.xyz()}};
    if (reach <= contact_tolerance && sweep.has_kept_all()) {
        sweep.add_touched(seam, around);
    } else {
        is_in_triangles(around, search, &seam);
    }
    return seam;
}

/// The result of a sweep that never leaves solid.
[[nodiscard]] inline Hit all_solid_hit(const Path& path, Margin margin) {
    const bool holds = rules_of(margin).solid_holds;
    return {.fraction = holds ? 0.0F : 1.0F,
            .end = (holds ? path.from : path.to).xyz(),
            .starts_solid = true,
            .all_solid = true};
}

/// A sweep against brushes and triangles together. `sweep_brushes(path)` gives a `Hit`, and
/// `search` is as `TriangleQuery` describes.
template <class SweepBrushes, class Search>
[[nodiscard]] Hit trace_with_triangles(const Path& path, Margin margin,
                                       const SweepBrushes& sweep_brushes, const Search& search,
                                       PlaneCache& cache) {
    const auto along = [&path](float share) {
        return path.from + Float4{share} * (path.to - path.from);
    };
    Hit hit = sweep_brushes(path);
    if (hit.all_solid) {
        return hit;
    }
    TriangleSweep triangles{path, cache};
    triangles.run(search);
    hit.starts_solid = hit.starts_solid || triangles.starts_solid();
    if (triangles.all_solid()) {
        hit = all_solid_hit(path, margin);
        return hit;
    }

    // A brush that is hit only after a triangle may show a side that the triangle hides.
    const std::optional<TriangleSweep::Contact>& first = triangles.first();
    const auto hits_brush_by = [&](float share) {
        return sweep_brushes(Path{path.from, along(share), path.box_min, path.box_max}).fraction <
               1.0F;
    };
    const bool brush_is_first = !first || (hit.fraction < 1.0F && hits_brush_by(first->entry));
    const auto is_free = [&](Float4 place, bool is_near_path) {
        const Path there{place, place, path.box_min, path.box_max};
        return !(is_near_path && triangles.has_kept_all() ? triangles.is_solid_at(place)
                                                          : is_in_triangles(there, search)) &&
               (brush_is_first || !sweep_brushes(there).starts_solid);
    };
    if (!brush_is_first) {
        const Float4 end = along(first->stop);
        hit.fraction = first->stop;
        hit.end = end.xyz();
        hit.normal = first->normal;
        hit.contents = Contents::solid;
        hit.surface = first->label.surface;
        hit.body = first->label.body;
        if (first->is_at_edge) {
            hit.normal = seam_at(triangles, path, contact_tolerance, search)
                             .normal(first->triangle, first->normal, (path.to - path.from).xyz()) +
                         0.0F;  // Never -0.
        }

        // A box that almost touches is lifted clear, because otherwise rounding would stop it again
        // as it slides on.
        const float room = room_at(end);
        const auto height_along = [&](glm::vec3 normal) {
            return height_over(first->triangle, normal, hit.end,
                               {path.box_min.xyz(), path.box_max.xyz()});
        };
        const auto lift = [&](glm::vec3 normal, float deepest) {
            const glm::vec3 lifted =
                hit.end + normal * (room - std::clamp(height_along(normal), -deepest, room));
            if (!is_free(Float4{lifted}, deepest <= 2.0F * room)) {
                return false;
            }
            hit.fraction = std::max(hit.fraction, 1e-6F);  // At 0, a slide would ignore the end.
            hit.end = lifted;
            hit.normal = normal;
            return true;
        };
        if (first->is_near_edge) {
            // What was hit may be only a lip in a surface.
            const std::optional<glm::vec3> surface =
                seam_at(triangles, path, max_lip_height, search)
                    .normal_over_lip(first->triangle, hit.normal);
            if (surface && lift(*surface, max_lip_height)) {
                return hit;
            }
        }
        if (!triangles.is_ray() && height_along(hit.normal) < 0.5F * room &&
            lift(hit.normal, 2.0F * room)) {
            return hit;
        }
    }
    // As among brushes, a sweep that starts free must end free.
    if (hit.fraction > 0.0F && hit.fraction < 1.0F && !hit.starts_solid &&
        !is_free(Float4{hit.end}, !brush_is_first)) {
        hit.fraction = 0.0F;
        hit.end = path.from.xyz();
    }
    return hit;
}

/// The same, where `sweep_brushes` takes a `Sweep`.
template <class SweepBrushes, class Search>
[[nodiscard]] Hit trace_with_triangles(const Sweep& sweep, const SweepBrushes& sweep_brushes,
                                       const Search& search) {
    const Path path = path_of(sweep);
    const auto sweep_part = [&](const Path& part) {
        return sweep_brushes(
            Sweep{part.from.xyz(), part.to.xyz(), sweep.box, sweep.blockers, sweep.margin});
    };
    PlaneCache cache;
    return trace_with_triangles(path, sweep.margin, sweep_part, search, cache);
}

}  // namespace strafelab
