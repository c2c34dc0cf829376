#include <strafelab/world.hpp>

#include "collision/brush.hpp"
#include "collision/grid.hpp"
#include "collision/passage.hpp"

#include <algorithm>
#include <tuple>

namespace strafelab {
namespace {

struct PlaneBlock {
    Vec3x4 normal;
    Float4 distance;
};

/// A brush laid out for sweeping. Its planes are numbered in fours: +x +y +z from 0, -x -y -z from
/// 4, and the slanted ones, which most brushes lack, from 8.
struct PackedBrush {
    Float4 min;
    Float4 max;
    std::uint32_t first_block = 0;
    std::uint32_t block_count = 0;
    Contents contents = Contents::solid;
};

constexpr std::size_t first_slanted_plane = 8;

/// A sweep, ready for vector arithmetic.
struct Path {
    Float4 from;
    Float4 to;
    Float4 box_min;
    Float4 box_max;
};

Heights above_tops(const PackedBrush& brush, const Path& path) {
    const Float4 top = brush.max - path.box_min;
    return {path.from - top, path.to - top};
}

Heights below_bottoms(const PackedBrush& brush, const Path& path) {
    const Float4 bottom = brush.min - path.box_max;
    return {bottom - path.from, bottom - path.to};
}

Heights above_planes(const PlaneBlock& planes, const Path& path) {
    const Vec3x4& n = planes.normal;
    const Vec3x4 low = spread(path.box_min);
    const Vec3x4 high = spread(path.box_max);
    const Float4 nearest_corner = min(n.x * low.x, n.x * high.x) + min(n.y * low.y, n.y * high.y) +
                                  min(n.z * low.z, n.z * high.z);
    const Float4 distance = planes.distance - nearest_corner;
    return {dot(n, spread(path.from)) - distance, dot(n, spread(path.to)) - distance};
}

constexpr Contents weakest_blocker(Blockers blockers) {
    static_assert(Contents::clip < Contents::sky && Contents::sky < Contents::solid);
    return static_cast<Contents>(static_cast<int>(Contents::clip) + static_cast<int>(blockers));
}

std::vector<Box> all_bounds(const std::vector<Brush>& brushes) {
    std::vector<Box> boxes(brushes.size());
    std::transform(brushes.begin(), brushes.end(), boxes.begin(), bounds_of);
    return boxes;
}

}  // namespace

class detail::BrushSet {
public:
    explicit BrushSet(const std::vector<Brush>& brushes) : grid_(all_bounds(brushes)) {
        brushes_.reserve(brushes.size());
        for (const Brush& brush : brushes) {
            add(BrushShape::of(brush));
        }
    }

    template <Margin Rules>
    [[nodiscard]] Hit sweep(const Sweep& sweep) const {
        constexpr MarginRules rules = rules_of(Rules);
        const Path path{Float4{sweep.from}, Float4{sweep.to}, Float4{sweep.box.min},
                        Float4{sweep.box.max}};
        const Contents weakest = weakest_blocker(sweep.blockers);

        Hit hit{.end = sweep.to};
        Passage<Rules> first;
        const PackedBrush* first_brush = nullptr;
        bool met_slanted = false;
        for_each_near(path, rules.padded ? rules.gap : 0.0F, [&](const PackedBrush& brush) {
            Passage<Rules> passage;
            met_slanted = met_slanted || brush.block_count != 0;
            if (brush.contents < weakest || !pass(brush, path, sweep.box, passage)) {
                return;
            }
            if (!passage.starts_outside) {
                hit.starts_solid = true;
                hit.all_solid = hit.all_solid || !passage.ends_outside;
            } else if (passage.entry < passage.exit) {
                const float when = rules.seamless ? passage.entry : passage.stop;
                const float best = rules.seamless ? first.entry : first.stop;
                if (first_brush == nullptr || when < best ||
                    (when == best && &brush < first_brush)) {
                    first = passage;
                    first_brush = &brush;
                }
            }
        });

        if (hit.all_solid && rules.solid_holds) {
            hit.fraction = 0.0F;
            hit.end = sweep.from;
        }
        if (hit.all_solid || first_brush == nullptr) {
            return hit;
        }
        hit.fraction = std::max(first.stop, 0.0F);
        hit.end = sweep.from + hit.fraction * (sweep.to - sweep.from);
        hit.normal = normal_of(
            *first_brush, rules.seamless ? gentlest_plane(*first_brush, path, first) : first.plane);
        hit.contents = first_brush->contents;

        // Stopping part-way can round into a slanted surface that the path only grazes, or end in
        // a corner that a padded sweep cuts. A sweep that starts free must end free.
        if ((met_slanted || rules.padded) && hit.fraction > 0.0F && !hit.starts_solid &&
            densest<Rules>(hit.end, sweep.box, true) >= weakest) {
            hit.fraction = 0.0F;
            hit.end = sweep.from;
        }
        return hit;
    }

    /// The most solid of the things that a box overlaps.
    template <Margin Rules>
    [[nodiscard]] Contents densest(glm::vec3 at, const Box& box, bool with_clip) const {
        const Path path{Float4{at}, Float4{at}, Float4{box.min}, Float4{box.max}};
        Contents found = Contents::empty;
        for_each_near(path, 0.0F, [&](const PackedBrush& brush) {
            const auto behind = [](const Heights& heights, LaneBits used, std::size_t /*first*/) {
                return (Passage<Rules>::outside(heights.start) & used) == 0;
            };
            if (brush.contents > found && (with_clip || brush.contents != Contents::clip) &&
                all_planes(brush, path, behind)) {
                found = brush.contents;
            }
        });
        return found;
    }

private:
    void add(const BrushShape& shape) {
        const std::size_t first_block = planes_.size();
        for (std::size_t first = 0; first < shape.planes.size(); first += 4) {
            // Everything is behind a spare lane's plane.
            std::array<glm::vec3, 4> normals{};
            std::array<float, 4> distances{1.0F, 1.0F, 1.0F, 1.0F};
            for (std::size_t lane = 0; lane < 4 && first + lane < shape.planes.size(); ++lane) {
                normals[lane] = glm::vec3{shape.planes[first + lane]};
                distances[lane] = shape.planes[first + lane].w;
            }
            planes_.push_back({gather(normals), Float4{distances}});
        }
        brushes_.push_back({Float4{shape.bounds.min}, Float4{shape.bounds.max},
                            static_cast<std::uint32_t>(first_block),
                            static_cast<std::uint32_t>(planes_.size() - first_block),
                            shape.contents});
    }

    template <class Visit>
    void for_each_near(const Path& path, float gap, Visit visit) const {
        const Float4 low = min(path.from, path.to) + path.box_min;
        const Float4 high = max(path.from, path.to) + path.box_max;
        // A few last bits more, because the exact test adds the same numbers in another order.
        const Float4 slack =
            (abs(low) + abs(high) + abs(path.from)) * Float4{0x1p-22F} + Float4{gap};
        grid_.for_each_overlap(low - slack, high + slack,
                               [&](std::uint32_t index) { visit(brushes_[index]); });
    }

    /// Calls `test(heights, used lanes, first plane's number)` until it returns false.
    template <class Test>
    [[nodiscard]] bool all_planes(const PackedBrush& brush, const Path& path, Test test) const {
        if (!test(above_tops(brush, path), xyz_lanes, 0) ||
            !test(below_bottoms(brush, path), xyz_lanes, 4)) {
            return false;
        }
        for (std::size_t block = 0; block < brush.block_count; ++block) {
            if (!test(above_planes(planes_[brush.first_block + block], path), 0b1111U,
                      first_slanted_plane + 4 * block)) {
                return false;
            }
        }
        return true;
    }

    template <Margin Rules>
    bool pass(const PackedBrush& brush, const Path& path, const Box& box,
              Passage<Rules>& passage) const {
        return all_planes(
            brush, path, [&](const Heights& heights, LaneBits used, std::size_t first) {
                constexpr MarginRules rules = rules_of(Rules);
                const LaneBits soft =
                    rules.padded && !rules.all_soft ? facing_shorter_end(brush, box, first) : used;
                return passage.take(heights, used, soft, first);
            });
    }

    /// Which of four planes face the end of the box that is nearer to its origin.
    [[nodiscard]] LaneBits facing_shorter_end(const PackedBrush& brush, const Box& box,
                                              std::size_t first) const {
        Float4 rise{glm::vec3{0.0F, 0.0F, first == 0 ? 1.0F : -1.0F}};
        if (first >= first_slanted_plane) {
            rise = block_of(brush, first).normal.z;
        }
        return (Float4{} < rise * Float4{box.max.z + box.min.z}).bits();
    }

    /// A box that meets a brush right on an edge may be turned by either face. Taking the one that
    /// it approaches more slowly lets it skim over seams that stand proud by a rounding error.
    template <Margin Rules>
    [[nodiscard]] std::size_t gentlest_plane(const PackedBrush& brush, const Path& path,
                                             const Passage<Rules>& passage) const {
        constexpr float edge_width = 1.0F / 256.0F;
        std::size_t gentlest = passage.plane;
        float slowest = Passage<Rules>::never;
        std::ignore =
            all_planes(brush, path, [&](const Heights& heights, LaneBits used, std::size_t first) {
                const Float4 drop = heights.start - heights.end;
                const Float4 height = heights.start - drop * Float4{passage.entry};
                for (LaneBits lanes = (Float4{-edge_width} < height).bits() & used; lanes != 0;
                     lanes &= lanes - 1) {
                    const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
                    if (drop.floats()[lane] < slowest) {
                        slowest = drop.floats()[lane];
                        gentlest = first + lane;
                    }
                }
                return true;
            });
        return gentlest;
    }

    [[nodiscard]] const PlaneBlock& block_of(const PackedBrush& brush, std::size_t plane) const {
        return planes_[brush.first_block + (plane - first_slanted_plane) / 4];
    }

    [[nodiscard]] glm::vec3 normal_of(const PackedBrush& brush, std::size_t plane) const {
        const std::size_t lane = plane % 4;
        if (plane < first_slanted_plane) {
            const float sign = plane < 4 ? 1.0F : -1.0F;
            return {lane == 0 ? sign : 0.0F, lane == 1 ? sign : 0.0F, lane == 2 ? sign : 0.0F};
        }
        const Vec3x4& normals = block_of(brush, plane).normal;
        return {normals.x.floats()[lane], normals.y.floats()[lane], normals.z.floats()[lane]};
    }

    Grid grid_;
    std::vector<PackedBrush> brushes_;
    std::vector<PlaneBlock> planes_;
};

World::World(const std::vector<Brush>& brushes)
    : brushes_(std::make_shared<const detail::BrushSet>(brushes)) {}

Hit World::sweep(const Sweep& sweep) const {
    switch (sweep.margin) {
    case Margin::quake:
        return brushes_->sweep<Margin::quake>(sweep);
    case Margin::quake2:
        return brushes_->sweep<Margin::quake2>(sweep);
    case Margin::quake3:
        return brushes_->sweep<Margin::quake3>(sweep);
    case Margin::standard:
        break;
    }
    return brushes_->sweep<Margin::standard>(sweep);
}

Contents World::contents(glm::vec3 point, Margin margin) const {
    return rules_of(margin).padded ? brushes_->densest<Margin::quake2>(point, {}, false)
                                   : brushes_->densest<Margin::quake>(point, {}, false);
}

}  // namespace strafelab
