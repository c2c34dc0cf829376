#pragma once

// Sweeping a box against triangles. No game had them, so every margin meets them by our own rule
// and gap. Planes are worked out when a path comes near, four triangles at a time.

#include "collision/brush_clip.hpp"
#include "collision/seams.hpp"

#include <algorithm>
#include <array>
#include <limits>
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

/// Sweeps one path against the triangles that are passed to `meet`, in any order.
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

    /// The triangles that the box starts in are added to `seam`, if there is one.
    explicit TriangleSweep(const Path& path, Seam* seam = nullptr);

    void meet(const TriangleBlock& block, const MeshLabel& label);

    [[nodiscard]] const std::optional<Contact>& first() const { return first_; }
    [[nodiscard]] bool starts_solid() const { return starts_solid_; }
    [[nodiscard]] bool all_solid() const { return all_solid_; }

    /// Whether the box is so small that it is treated as a ray, which needs only the face that it
    /// hit.
    [[nodiscard]] bool is_ray() const { return is_ray_; }

private:
    struct Side;
    struct Crossing;

    using Sides = std::array<Side, 17>;

    [[nodiscard]] Side face(const TriangleBlock& block, float sign) const;
    template <Float4 Vec3x4::*Axis>
    [[nodiscard]] Side bound(const TriangleBlock& block, bool is_top) const;
    template <Float4 Vec3x4::*A, Float4 Vec3x4::*B>
    [[nodiscard]] Side bevel(const TriangleBlock& block, std::size_t edge, Float4 facing) const;
    [[nodiscard]] Sides sides_of(const TriangleBlock& block) const;

    void meet_closely(const TriangleBlock& block, const MeshLabel& label, LaneBits lanes);
    void keep_first(const TriangleBlock& block, const MeshLabel& label, const Sides& sides,
                    const Crossing& last, LaneBits lanes);

    Vec3x4 from_;
    Vec3x4 to_;
    Vec3x4 box_min_;
    Vec3x4 box_max_;
    bool is_ray_;
    Seam* seam_;

    std::optional<Contact> first_;
    bool starts_solid_ = false;
    bool all_solid_ = false;
};

/// How far outside a path's bounds a triangle can matter to it.
constexpr float triangle_margin = 1.0F / 16.0F;

/// A distance that exceeds the rounding error of coordinates at this place.
[[nodiscard]] inline float room_at(Float4 place) {
    const glm::vec3 size = abs(place).xyz();
    return std::clamp(std::max({size.x, size.y, size.z}) * 0x1p-22F, 1.0F / 256.0F, 1.0F / 32.0F);
}

/// The triangles within `reach` of the box at a contact. The box is shifted and the origin is not,
/// because far from the world's origin a point on the path would be rounded by more than `reach`.
template <class Search>
[[nodiscard]] Seam seam_at(const TriangleSweep::Contact& contact, const Path& path, float reach,
                           const Search& search) {
    const Float4 shift = Float4{contact.entry} * (path.to - path.from);
    const Float4 low = path.box_min + shift;
    const Float4 high = path.box_max + shift;
    const Path around{path.from, path.from, low - Float4{reach}, high + Float4{reach}};
    Seam seam{path.from.xyz(), {low.xyz(), high.xyz()}};
    TriangleSweep touching{around, &seam};
    search(around, touching);
    return seam;
}

/// The normal of the surface at a contact.
template <class Search>
[[nodiscard]] glm::vec3 normal_at(const TriangleSweep::Contact& contact, const Path& path,
                                  const Search& search) {
    if (!contact.is_at_edge) {
        return contact.normal;
    }
    return seam_at(contact, path, contact_tolerance, search)
               .normal(contact.triangle, contact.normal, (path.to - path.from).xyz()) +
           0.0F;  // Never -0.
}

/// If a contact with this `normal` is only a lip in a surface, the normal of that surface.
template <class Search>
[[nodiscard]] std::optional<glm::vec3> normal_over_lip(const TriangleSweep::Contact& contact,
                                                       glm::vec3 normal, const Path& path,
                                                       const Search& search) {
    if (!contact.is_near_edge) {
        return std::nullopt;
    }
    return seam_at(contact, path, max_lip_height, search).normal_over_lip(contact.triangle, normal);
}

/// A sweep against brushes and triangles together. `sweep_brushes(path)` gives a `Hit`, and
/// `search(path, sweep)` passes to `sweep.meet` at least every triangle within `triangle_margin`.
template <class SweepBrushes, class Search>
[[nodiscard]] Hit trace_with_triangles(const Path& path, Margin margin,
                                       const SweepBrushes& sweep_brushes, const Search& search) {
    const MarginRules rules = rules_of(margin);
    const auto along = [&path](float share) {
        return path.from + Float4{share} * (path.to - path.from);
    };
    Hit hit = sweep_brushes(path);
    if (hit.all_solid) {
        return hit;
    }
    TriangleSweep triangles{path};
    search(path, triangles);
    hit.starts_solid = hit.starts_solid || triangles.starts_solid();
    if (triangles.all_solid()) {
        return {.fraction = rules.solid_holds ? 0.0F : 1.0F,
                .end = (rules.solid_holds ? path.from : path.to).xyz(),
                .starts_solid = true,
                .all_solid = true};
    }

    // A brush that is hit only after a triangle may show a side that the triangle hides.
    const std::optional<TriangleSweep::Contact>& first = triangles.first();
    const auto hits_brush_by = [&](float share) {
        return sweep_brushes(Path{path.from, along(share), path.box_min, path.box_max}).fraction <
               1.0F;
    };
    const bool brush_is_first = !first || (hit.fraction < 1.0F && hits_brush_by(first->entry));
    const auto is_free = [&](Float4 place) {
        const Path there{place, place, path.box_min, path.box_max};
        TriangleSweep test{there};
        search(there, test);
        return !test.starts_solid() && (brush_is_first || !sweep_brushes(there).starts_solid);
    };
    if (!brush_is_first) {
        hit.fraction = first->stop;
        hit.end = along(hit.fraction).xyz();
        hit.normal = normal_at(*first, path, search);
        hit.contents = Contents::solid;
        hit.surface = first->label.surface;
        hit.body = first->label.body;
        // A box that almost touches is lifted clear, because otherwise rounding would stop it again
        // as it slides on.
        const float room = room_at(Float4{hit.end});
        const auto lift = [&](glm::vec3 normal, float deepest, float enough) {
            const float height = height_over(first->triangle, normal, hit.end,
                                             {path.box_min.xyz(), path.box_max.xyz()});
            const glm::vec3 lifted = hit.end + normal * (room - std::clamp(height, -deepest, room));
            if (height >= enough || !is_free(Float4{lifted})) {
                return false;
            }
            hit.fraction = std::max(hit.fraction, 1e-6F);  // At 0, a slide would ignore the end.
            hit.end = lifted;
            hit.normal = normal;
            return true;
        };
        const std::optional<glm::vec3> surface = normal_over_lip(*first, hit.normal, path, search);
        if ((surface && lift(*surface, max_lip_height, std::numeric_limits<float>::infinity())) ||
            (!triangles.is_ray() && lift(hit.normal, 2.0F * room, 0.5F * room))) {
            return hit;
        }
    }
    // As among brushes, a sweep that starts free must end free.
    if (hit.fraction > 0.0F && hit.fraction < 1.0F && !hit.starts_solid &&
        !is_free(Float4{hit.end})) {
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
    return trace_with_triangles(path, sweep.margin, sweep_part, search);
}

}  // namespace strafelab
