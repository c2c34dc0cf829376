#include "collision/triangles.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace strafelab {
namespace {

/// A thinner box is widened to twice this, or it could slip between two triangles.
constexpr float min_half_width = 1.0F / 128.0F;

Vec3x4 only(const Vec3x4& a, Mask4 mask, const Vec3x4& other) {
    return {a.x.only(mask, other.x), a.y.only(mask, other.y), a.z.only(mask, other.z)};
}

float lane_of(Float4 all, std::size_t lane) {
    return all.floats()[lane] + 0.0F;  // Never -0.
}

glm::vec3 lane_of(const Vec3x4& all, std::size_t lane) {
    return {lane_of(all.x, lane), lane_of(all.y, lane), lane_of(all.z, lane)};
}

Triangle lane_of(const TriangleBlock& block, std::size_t lane) {
    const auto& [a, b, c] = block.corners;
    return {{lane_of(a, lane), lane_of(b, lane), lane_of(c, lane)}, lane_of(block.normal, lane)};
}

/// Only equal triangles of one mesh tie.
bool comes_before(const TriangleSweep::Contact& a, const TriangleSweep::Contact& b) {
    using Bits = std::array<std::uint32_t, 12>;
    const auto order = [](const auto& one) {
        return std::tie(one.entry, one.label.rank, one.is_at_edge);
    };
    return order(a) != order(b) ? order(a) < order(b)
                                : std::bit_cast<Bits>(a.triangle) < std::bit_cast<Bits>(b.triangle);
}

}  // namespace

/// A plane of each triangle, moved out by the box, and the heights of the path's ends above it.
struct TriangleSweep::Side {
    Vec3x4 normal;
    Float4 start;
    Float4 end;

    [[nodiscard]] LaneBits missed() const { return (Float4{} <= lesser(start, end)).bits(); }
};

/// Of the plane that is entered last.
struct TriangleSweep::Crossing {
    Float4 entry;
    Float4 drop;
    Vec3x4 normal;
};

TriangleSweep::TriangleSweep(const Path& path, Seam* seam)
    : from_(spread(path.from)), to_(spread(path.to)),
      is_ray_(!all_of_xyz(Float4{1.0F} <= path.box_max - path.box_min)), seam_(seam) {
    const Float4 centre = (path.box_min + path.box_max) * Float4{0.5F};
    box_min_ = spread(lesser(path.box_min, centre - Float4{min_half_width}));
    box_max_ = spread(greater(path.box_max, centre + Float4{min_half_width}));
}

// Heights are measured from a corner, so they are as exact far from the origin as near it.

inline TriangleSweep::Side TriangleSweep::face(const TriangleBlock& block, float sign) const {
    const Vec3x4 n = block.normal * Float4{sign};
    const Float4 nearest = lesser(n.x * box_min_.x, n.x * box_max_.x) +
                           lesser(n.y * box_min_.y, n.y * box_max_.y) +
                           lesser(n.z * box_min_.z, n.z * box_max_.z);
    return {n, dot(n, from_ - block.corners[0]) + nearest,
            dot(n, to_ - block.corners[0]) + nearest};
}

template <Float4 Vec3x4::*Axis>
inline TriangleSweep::Side TriangleSweep::bound(const TriangleBlock& block, bool is_top) const {
    const auto& [a, b, c] = block.corners;
    Vec3x4 normal;
    normal.*Axis = Float4{is_top ? 1.0F : -1.0F};
    if (is_top) {
        const Float4 top = greater(greater(a.*Axis, b.*Axis), c.*Axis) - box_min_.*Axis;
        return {normal, from_.*Axis - top, to_.*Axis - top};
    }
    const Float4 bottom = lesser(lesser(a.*Axis, b.*Axis), c.*Axis) - box_max_.*Axis;
    return {normal, bottom - from_.*Axis, bottom - to_.*Axis};
}

/// The plane along an edge and the third axis, which the face's normal has `facing` of.
template <Float4 Vec3x4::*A, Float4 Vec3x4::*B>
inline TriangleSweep::Side TriangleSweep::bevel(const TriangleBlock& block, std::size_t edge,
                                                Float4 facing) const {
    const Vec3x4& corner = block.corners[edge];
    const Vec3x4 way = block.corners[(edge + 1) % 3] - corner;
    const Float4 length = root(way.*A * way.*A + way.*B * way.*B);
    const Float4 least{1e-6F};
    const Float4 scale =
        Float4{1.0F}.only(Float4{} < facing, Float4{-1.0F}) / greater(length, least);
    Vec3x4 n;
    n.*A = way.*B * scale;
    n.*B = Float4{} - way.*A * scale;
    const Float4 nearest = lesser(n.*A * box_min_.*A, n.*A * box_max_.*A) +
                           lesser(n.*B * box_min_.*B, n.*B * box_max_.*B);
    // A degenerate plane, or a repeat of the face or of a bound, is replaced by one that excludes
    // nothing.
    const Mask4 is_new = (least < lesser(abs(way.*A), abs(way.*B))) & (Float4{} < abs(facing));
    const auto height = [&](const Vec3x4& point) {
        return (n.*A * (point.*A - corner.*A) + n.*B * (point.*B - corner.*B) + nearest)
            .only(is_new, Float4{-1.0F});
    };
    return {n, height(from_), height(to_)};
}

inline TriangleSweep::Sides TriangleSweep::sides_of(const TriangleBlock& block) const {
    constexpr auto x = &Vec3x4::x;
    constexpr auto y = &Vec3x4::y;
    constexpr auto z = &Vec3x4::z;
    const Vec3x4& n = block.normal;
    return {face(block, 1.0F),          face(block, -1.0F),         bound<x>(block, true),
            bound<y>(block, true),      bound<z>(block, true),      bound<x>(block, false),
            bound<y>(block, false),     bound<z>(block, false),     bevel<y, z>(block, 0, n.x),
            bevel<y, z>(block, 1, n.x), bevel<y, z>(block, 2, n.x), bevel<z, x>(block, 0, n.y),
            bevel<z, x>(block, 1, n.y), bevel<z, x>(block, 2, n.y), bevel<x, y>(block, 0, n.z),
            bevel<x, y>(block, 1, n.z), bevel<x, y>(block, 2, n.z)};
}

[[gnu::flatten]] void TriangleSweep::meet(const TriangleBlock& block, const MeshLabel& label) {
    LaneBits missed = 0;
    for (const bool is_top : {true, false}) {
        missed |= bound<&Vec3x4::x>(block, is_top).missed() |
                  bound<&Vec3x4::y>(block, is_top).missed() |
                  bound<&Vec3x4::z>(block, is_top).missed();
    }
    if (missed != all_lanes) {
        missed |= face(block, 1.0F).missed() | face(block, -1.0F).missed();
    }
    if (missed != all_lanes) {
        meet_closely(block, label, all_lanes & ~missed);
    }
}

[[gnu::flatten, gnu::noinline]] void
TriangleSweep::meet_closely(const TriangleBlock& block, const MeshLabel& label, LaneBits lanes) {
    const Sides sides = sides_of(block);
    Float4 highest_start{-1.0F};
    Float4 highest_end{-1.0F};
    for (const Side& side : sides) {
        lanes &= ~side.missed();
        highest_start = greater(highest_start, side.start);
        highest_end = greater(highest_end, side.end);
    }
    const LaneBits inside = lanes & (highest_start < Float4{}).bits();
    starts_solid_ = starts_solid_ || inside != 0;
    all_solid_ = all_solid_ || (inside & (highest_end < Float4{}).bits()) != 0;
    for (LaneBits each = inside; seam_ != nullptr && each != 0; each &= each - 1) {
        seam_->add(lane_of(block, static_cast<std::size_t>(std::countr_zero(each))));
    }
    lanes &= ~inside;
    if (lanes == 0) {
        return;
    }

    Crossing last{Float4{-1.0F}, Float4{1.0F}, {}};
    Float4 exit{2.0F};
    for (const Side& side : sides) {
        const Float4 drop = side.start - side.end;
        const Float4 when = side.start / drop;
        const Mask4 is_later = (Float4{} <= side.start) & (last.entry < when);
        last = {when.only(is_later, last.entry), drop.only(is_later, last.drop),
                only(side.normal, is_later, last.normal)};
        exit = when.only((Float4{} <= side.end) & (when < exit), exit);
    }
    // A path that ends inside has no exit, so whatever is missed leaves the box free.
    lanes &= (last.entry < exit).bits();
    lanes &= first_ ? (last.entry <= Float4{first_->entry}).bits() : all_lanes;
    if (lanes != 0) {
        keep_first(block, label, sides, last, lanes);
    }
}

void TriangleSweep::keep_first(const TriangleBlock& block, const MeshLabel& label,
                               const Sides& sides, const Crossing& last, LaneBits lanes) {
    LaneBits at_edge = 0;
    // A steep plane that is not the face belongs to an edge, however far the other planes are.
    LaneBits near_edge = ((abs(dot(block.normal, last.normal)) < Float4{parallel_cosine}) &
                          (last.normal.z < Float4{min_landing_z}))
                             .bits();
    for (const Side& side : sides) {
        const Float4 depth = (side.start - side.end) * last.entry - side.start;
        const Float4 cosine = dot(side.normal, last.normal);
        at_edge |=
            ((depth < Float4{contact_tolerance}) & (cosine < Float4{parallel_cosine})).bits();
        // One floor beside another is no obstacle, so one of the two planes must be steep.
        const Mask4 is_steep = lesser(side.normal.z, last.normal.z) < Float4{min_landing_z};
        near_edge |=
            ((depth < Float4{max_lip_height}) & (cosine < Float4{coplanar_cosine}) & is_steep)
                .bits();
    }
    const Float4 stop = last.entry - Float4{rules_of(Margin::standard).gap} / last.drop;
    const Vec3x4 normal =
        is_ray_ ? only(sides[0].normal, sides[0].end < sides[0].start, sides[1].normal)
                : last.normal;

    for (; lanes != 0; lanes &= lanes - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
        const Contact contact{.entry = lane_of(last.entry, lane),
                              .stop = std::clamp(lane_of(stop, lane), 0.0F, 1.0F - 0x1p-24F),
                              .normal = lane_of(normal, lane),
                              .is_at_edge = !is_ray_ && (at_edge >> lane & 1U) != 0,
                              .is_near_edge = !is_ray_ && (near_edge >> lane & 1U) != 0,
                              .triangle = lane_of(block, lane),
                              .label = label};
        if (!first_ || comes_before(contact, *first_)) {
            first_ = contact;
        }
    }
}

}  // namespace strafelab
