#include "collision/triangles.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cassert>
#include <new>
#include <tuple>

namespace strafelab {
namespace {

/// A thinner box is widened to twice this, or it could slip between two triangles.
constexpr float min_half_width = 1.0F / 128.0F;

/// How far from a path triangles are looked for, near the origin: more than `contact_tolerance`,
/// and than three times `room_at`.
constexpr float min_margin = 1.0F / 64.0F;

/// This share of a coordinate exceeds the rounding error of any height that is made from it.
constexpr float rounding_share = 0x1p-20F;

constexpr std::size_t first_top = 4;
constexpr std::size_t first_bottom = 8;
constexpr std::size_t first_bevel = 12;

/// A bit for each plane of a triangle that is not in a spare lane.
constexpr std::uint32_t real_planes = 0x777773;

float lane_of(const Float4& all, std::size_t lane) {
    assert(lane < 4);
    return reinterpret_cast<const float*>(&all)[lane];
}

glm::vec3 lane_of(const Vec3x4& all, std::size_t lane) {
    return glm::vec3{lane_of(all.x, lane), lane_of(all.y, lane), lane_of(all.z, lane)} +
           0.0F;  // Never -0.
}

/// The corners of one triangle, one to a lane, from number `first` onward.
Vec3x4 corners_of(const TriangleBlock& block, std::size_t lane, std::size_t first) {
    const auto on = [&](Float4 Vec3x4::*axis) {
        const auto corner = [&](std::size_t i) {
            return lane_of(block.corners[(first + i) % 3].*axis, lane);
        };
        return Float4{std::array{corner(0), corner(1), corner(2), corner(0)}};
    };
    return {on(&Vec3x4::x), on(&Vec3x4::y), on(&Vec3x4::z)};
}

Vec3x4 lesser(const Vec3x4& a, const Vec3x4& b) {
    return {lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

Vec3x4 greater(const Vec3x4& a, const Vec3x4& b) {
    return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

Box4 bounds_of_block(const TriangleBlock& block) {
    const auto& [a, b, c] = block.corners;
    return {lesser(lesser(a, b), c), greater(greater(a, b), c)};
}

/// The least that the box adds to a height, along one axis.
template <int Axis>
Float4 nearest_side(Float4 normal, const Path& path) {
    return lesser(normal * path.box_min.splat<Axis>(), normal * path.box_max.splat<Axis>());
}

/// The bevels along one axis, which the face's normal has `facing` of. `a` and `b` are the edges'
/// parts on the next two. One that is degenerate, or repeats the face or a bound, has no normal.
TrianglePlanes::Bevels bevels_of(Float4 a, Float4 b, float facing) {
    if (facing == 0.0F) {
        return {};
    }
    const Float4 least{1e-6F};
    const Float4 sign{std::copysign(1.0F, facing)};
    const Float4 scale =
        (sign / greater(root(a * a + b * b), least)).only(least < lesser(abs(a), abs(b)), {});
    return {b * scale, Float4{} - a * scale};
}

/// Every point is 1 below a bevel that has no normal.
template <int A, int B>
Float4 offsets_of(const TrianglePlanes::Bevels& bevels, const Path& path) {
    return Float4{-1.0F}.only(equal(bevels.a, {}),
                              nearest_side<A>(bevels.a, path) + nearest_side<B>(bevels.b, path));
}

/// A bit for each of a triangle's planes for which `test(group)` holds.
template <class Test>
std::uint32_t planes_where(Test test) {
    std::uint32_t planes = 0;
    for (std::size_t group = 0; group < TrianglePlanes::groups; ++group) {
        planes |= test(group).bits() << 4 * group;
    }
    return planes & real_planes;
}

/// Whether `height(group)` is below 0 for all of a triangle's planes.
template <class Height>
bool is_below_all(Height height) {
    Float4 highest = height(0);
    for (std::size_t group = 1; group < TrianglePlanes::groups; ++group) {
        highest = greater(highest, height(group));
    }
    return (Float4{} <= highest).bits() == 0;
}

bool is_inside(const TrianglePlanes::Heights& heights) {
    return is_below_all([&heights](std::size_t group) { return heights[group]; });
}

/// Only equal triangles of one mesh tie.
bool comes_before(const TriangleSweep::Contact& a, const TriangleSweep::Contact& b) {
    const auto order = [](const auto& one) {
        return std::tie(one.entry, one.label.rank, one.is_at_edge);
    };
    return order(a) != order(b) ? order(a) < order(b) : precedes(a.triangle, b.triangle);
}

Path with_min_width(const Path& path) {
    const Float4 centre = (path.box_min + path.box_max) * Float4{0.5F};
    return {path.from, path.to, lesser(path.box_min, centre - Float4{min_half_width}),
            greater(path.box_max, centre + Float4{min_half_width})};
}

Float4 margin_for(const Path& path) {
    const Float4 size = abs(path.from) + abs(path.to) + abs(path.box_min) + abs(path.box_max);
    return Float4{min_margin} +
           (size.splat<0>() + size.splat<1>() + size.splat<2>()) * Float4{rounding_share};
}

Path start_of(const Path& path, float share, Float4 margin) {
    const Float4 room = lesser(margin, Float4{TriangleQuery::max_margin});
    return {path.from, share == 1.0F ? path.to : path.from + Float4{share} * (path.to - path.from),
            path.box_min - room, path.box_max + room};
}

}  // namespace

inline TrianglePlanes::TrianglePlanes(const TriangleBlock& block, std::size_t lane,
                                      const Path& path)
    : corners(corners_of(block, lane, 0)) {
    const glm::vec3 n{lane_of(block.normal.x, lane), lane_of(block.normal.y, lane),
                      lane_of(block.normal.z, lane)};
    faces = Vec3x4{Float4{n.x}, Float4{n.y}, Float4{n.z}} *
            Float4{std::array{1.0F, -1.0F, 1.0F, -1.0F}};

    const auto corner = [&](std::size_t i) {
        const Vec3x4& all = block.corners[i];
        return Float4{glm::vec3{lane_of(all.x, lane), lane_of(all.y, lane), lane_of(all.z, lane)}};
    };
    const Float4 out_of_reach{std::array{0.0F, 0.0F, 0.0F, 1e30F}};
    low = lesser(lesser(corner(0), corner(1)), corner(2)) - out_of_reach;
    high = greater(greater(corner(0), corner(1)), corner(2)) + out_of_reach;

    const Vec3x4 edges = corners_of(block, lane, 1) - corners;
    bevels = {bevels_of(edges.y, edges.z, n.x), bevels_of(edges.z, edges.x, n.y),
              bevels_of(edges.x, edges.y, n.z)};
    fit_box(path);
}

inline void TrianglePlanes::fit_box(const Path& path) {
    offsets = {nearest_side<0>(faces.x, path) + nearest_side<1>(faces.y, path) +
                   nearest_side<2>(faces.z, path),
               high - path.box_min,
               low - path.box_max,
               offsets_of<1, 2>(bevels[0], path),
               offsets_of<2, 0>(bevels[1], path),
               offsets_of<0, 1>(bevels[2], path)};
}

inline TrianglePlanes::Heights TrianglePlanes::heights_of(Float4 point) const {
    // Heights are measured from a corner, so they are as exact far from the origin as near it.
    const Vec3x4 way = spread(point) - corners;
    return {dot(faces, {way.x.splat<0>(), way.y.splat<0>(), way.z.splat<0>()}) + offsets[0],
            point - offsets[1],
            offsets[2] - point,
            way.y * bevels[0].a + way.z * bevels[0].b + offsets[3],
            way.z * bevels[1].a + way.x * bevels[1].b + offsets[4],
            way.x * bevels[2].a + way.y * bevels[2].b + offsets[5]};
}

inline Triangle TrianglePlanes::triangle() const {
    return {{lane_of(corners, 0), lane_of(corners, 1), lane_of(corners, 2)}, lane_of(faces, 0)};
}

inline glm::vec3 TrianglePlanes::normal_of(std::size_t plane) const {
    assert((real_planes >> plane & 1U) != 0);
    const std::size_t lane = plane % 4;
    if (plane < first_top) {
        return lane_of(faces, lane);
    }
    if (plane < first_bevel) {
        const float sign = plane < first_bottom ? 1.0F : -1.0F;
        return {lane == 0 ? sign : 0.0F, lane == 1 ? sign : 0.0F, lane == 2 ? sign : 0.0F};
    }
    const std::size_t axis = (plane - first_bevel) / 4;
    const float a = lane_of(bevels[axis].a, lane) + 0.0F;  // Never -0.
    const float b = lane_of(bevels[axis].b, lane) + 0.0F;
    if (axis == 0) {
        return {0.0F, a, b};
    }
    return axis == 1 ? glm::vec3{b, 0.0F, a} : glm::vec3{a, b, 0.0F};
}

TriangleQuery::TriangleQuery(TriangleSweep& sweep, float share)
    : sweep_(&sweep), share_(share), path_(start_of(sweep.path_, share, sweep.margin_)),
      corridor_(path_, 0.0F), is_slanted_((equal(path_.from, path_.to).bits() & 0b011U) != 0b011U) {
}

bool TriangleQuery::is_ray() const {
    return sweep_->is_ray_;
}

bool TriangleQuery::meet(const TriangleBlock& block, const MeshLabel& label, BlockId id,
                         LaneBits lanes) {
    // A triangle can be touched only in the part of the query that is within its own bounds.
    const Box4 bounds = bounds_of_block(block);
    const Vec3x4 low = greater(bounds.min, corridor_.bounds().min);
    const Vec3x4 high = lesser(bounds.max, corridor_.bounds().max);
    lanes &= ((low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z)).bits();
    if (lanes == 0) {
        return false;
    }

    // Its face must cut that part, and also the box somewhere on its way. All lengths are doubled.
    const Vec3x4& n = block.normal;
    const Vec3x4 sizes{abs(n.x), abs(n.y), abs(n.z)};
    const Vec3x4 extent = bounds.max - bounds.min;
    const Float4 slack =
        sweep_->margin_ + (extent.x + extent.y + extent.z) * Float4{2.0F * rounding_share};
    const Vec3x4 corner = block.corners[0] + block.corners[0];
    lanes &= ~(dot(sizes, high - low) + slack < abs(dot(n, low + high - corner))).bits();
    if (is_slanted_) {
        const Float4 middle = path_.from + path_.to + path_.box_min + path_.box_max;
        const Float4 reach = dot(sizes, spread(path_.box_max - path_.box_min)) +
                             abs(dot(n, spread(path_.to - path_.from)));
        lanes &= ~(reach + slack < abs(dot(n, spread(middle) - corner))).bits();
    }
    return lanes != 0 && meet_lanes(block, label, id, lanes);
}

[[gnu::flatten, gnu::noinline]] bool TriangleQuery::meet_lanes(const TriangleBlock& block,
                                                               const MeshLabel& label, BlockId id,
                                                               LaneBits lanes) {
    bool has_hit = false;
    for (; lanes != 0; lanes &= lanes - 1) {
        has_hit |=
            sweep_->meet(block, static_cast<std::size_t>(std::countr_zero(lanes)), label, id);
    }
    if (has_hit && !is_ray() && sweep_->first_->entry < share_ && sweep_->is_precise()) {
        *this = {*sweep_, sweep_->first_->entry};
    }
    return has_hit;
}

TriangleSweep::TriangleSweep(const Path& path, PlaneCache& cache, Seam* seam)
    : path_(with_min_width(path)), margin_(margin_for(path)),
      is_ray_(!all_of_xyz(Float4{1.0F} <= path.box_max - path.box_min)), seam_(seam),
      cache_(&cache), has_kept_all_(is_precise()) {}

[[gnu::flatten, gnu::noinline]] void
TriangleSweep::fill(PlaneCache::Slot& slot, const TriangleBlock& block, std::size_t lane) const {
    new (&slot.planes) TrianglePlanes{block, lane, path_};
    slot.box_min = path_.box_min;
    slot.box_max = path_.box_max;
}

inline const TrianglePlanes& TriangleSweep::planes_of(const TriangleBlock& block, std::size_t lane,
                                                      BlockId id) {
    // Neighbours have nearly the same number, and so different slots. A slot that this sweep has
    // used is passed over for the next.
    const BlockId triangle = id + lane;
    const auto home = static_cast<std::uint32_t>(triangle + (is_ray_ ? PlaneCache::size / 2 : 0)) %
                      PlaneCache::size;
    const auto skipped =
        static_cast<std::uint32_t>(std::countr_one(std::rotr(kept_, static_cast<int>(home))));
    const std::uint32_t index = (home + skipped) % PlaneCache::size;
    has_kept_all_ = has_kept_all_ && skipped < PlaneCache::size;
    kept_ |= 1U << index;

    PlaneCache::Slot* const slot = cache_->slots_.data() + index;
    if (id == unnamed_block || (cache_->filled_ >> index & 1U) == 0 || slot->triangle != triangle ||
        !all_of_xyz(equal(slot->box_min, path_.box_min) & equal(slot->box_max, path_.box_max))) {
        fill(*slot, block, lane);
        slot->triangle = triangle;
        cache_->filled_ |= 1U << index;
    }
    return slot->planes;
}

inline bool TriangleSweep::meet(const TriangleBlock& block, std::size_t lane,
                                const MeshLabel& label, BlockId id) {
    const TrianglePlanes& planes = planes_of(block, lane, id);
    const Heights starts = planes.heights_of(path_.from);
    const Heights ends = planes.heights_of(path_.to);
    if (!is_below_all([&](std::size_t group) { return lesser(starts[group], ends[group]); })) {
        return false;
    }
    if (is_inside(starts)) {
        starts_solid_ = true;
        all_solid_ = all_solid_ || is_inside(ends);
        if (seam_ != nullptr) {
            seam_->add(planes.triangle());
        }
        return false;
    }

    // The last plane to be entered. One that the path starts below gives 0 or NaN, and is ignored.
    Heights entries;
    Float4 latest;
    for (std::size_t group = 0; group < TrianglePlanes::groups; ++group) {
        entries[group] = greater(starts[group], Float4{}) / (starts[group] - ends[group]);
        latest = greater(entries[group], latest);
    }
    latest = greater(greater(latest.splat<0>(), latest.splat<1>()), latest.splat<2>());
    const float entry = latest.floats()[0];
    if (first_ && first_->entry < entry) {
        return false;
    }
    // A path that ends inside has no exit, so whatever is missed leaves the box free.
    const auto leaves_first = [&](std::size_t group) {
        return (Float4{} <= ends[group]) &
               (starts[group] / (starts[group] - ends[group]) <= latest);
    };
    if (!is_inside(ends) && planes_where(leaves_first) != 0) {
        return false;
    }
    const std::uint32_t last = planes_where([&](std::size_t group) {
        return equal(entries[group], latest) & (Float4{} <= starts[group]);
    });
    if (last == 0) {
        return false;  // The path is so long that its heights overflow.
    }

    // It is written in place, because copying what has just been written stalls the processor.
    const std::optional<Contact> tied = first_ && first_->entry == entry ? first_ : std::nullopt;
    const auto entered = static_cast<std::size_t>(std::countr_zero(last));
    const float drop =
        lane_of(starts[entered / 4], entered % 4) - lane_of(ends[entered / 4], entered % 4);
    constexpr float gap = rules_of(Margin::standard).gap;
    const std::size_t face = lane_of(ends[0], 0) < lane_of(starts[0], 0) ? 0 : 1;
    Contact& contact = first_ ? *first_ : first_.emplace(Contact{});
    contact.entry = entry;
    contact.stop = std::clamp(entry - gap / drop, 0.0F, 1.0F - 0x1p-24F);
    contact.normal = planes.normal_of(is_ray_ ? face : entered);
    contact.is_at_edge = contact.is_near_edge = false;
    contact.triangle = planes.triangle();
    contact.label = label;
    if (!is_ray_) {
        find_edges(contact, planes, starts, ends);
    }
    if (tied && !comes_before(contact, *tied)) {
        contact = *tied;
        return false;
    }
    return true;
}

inline void TriangleSweep::find_edges(Contact& contact, const TrianglePlanes& planes,
                                      const Heights& starts, const Heights& ends) {
    // A steep plane that is not the face belongs to an edge, however far the other planes are.
    contact.is_near_edge =
        contact.normal.z < min_landing_z &&
        std::abs(glm::dot(contact.triangle.normal, contact.normal)) < parallel_cosine;
    Heights depths;
    std::uint32_t near = planes_where([&](std::size_t group) {
        depths[group] = (starts[group] - ends[group]) * Float4{contact.entry} - starts[group];
        return depths[group] < Float4{max_lip_height};
    });
    for (; near != 0; near &= near - 1) {
        const auto plane = static_cast<std::size_t>(std::countr_zero(near));
        const glm::vec3 normal = planes.normal_of(plane);
        const float cosine = glm::dot(normal, contact.normal);
        const float depth = lane_of(depths[plane / 4], plane % 4);
        contact.is_at_edge |= depth < contact_tolerance && cosine < parallel_cosine;
        // One floor beside another is no obstacle, so one of the two planes must be steep.
        contact.is_near_edge |=
            cosine < coplanar_cosine && std::min(normal.z, contact.normal.z) < min_landing_z;
    }
}

[[gnu::flatten]] bool TriangleSweep::is_solid_at(Float4 place) const {
    assert(has_kept_all_);
    for (std::uint32_t left = kept_; left != 0; left &= left - 1) {
        if (is_inside(cache_->slots_.data()[std::countr_zero(left)].planes.heights_of(place))) {
            return true;
        }
    }
    return false;
}

[[gnu::flatten]] void TriangleSweep::add_touched(Seam& seam, const Path& place) const {
    assert(has_kept_all_);
    for (std::uint32_t left = kept_; left != 0; left &= left - 1) {
        TrianglePlanes planes = cache_->slots_.data()[std::countr_zero(left)].planes;
        planes.fit_box(place);
        if (is_inside(planes.heights_of(place.from))) {
            seam.add(planes.triangle());
        }
    }
}

}  // namespace strafelab
