#pragma once

#include "base/lanes.hpp"
#include "collision/contents.hpp"

#include <strafelab/collider.hpp>

#include <glm/vec4.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

namespace strafelab {

/// A sweep, ready for vector arithmetic.
struct Path {
    Float4 from;
    Float4 to;
    Float4 box_min;
    Float4 box_max;
};

[[nodiscard]] inline Path path_of(const Sweep& sweep) {
    return {Float4{sweep.from}, Float4{sweep.to}, Float4{sweep.box.min}, Float4{sweep.box.max}};
}

/// The signed distances of a sweep's two ends from four brush planes that are expanded by its box.
struct Heights {
    Float4 start;
    Float4 end;
};

struct PlaneBlock {
    Vec3x4 normal;
    Float4 distance;
    LaneBits slick = 0;
};

/// Up to four planes, each a normal and a distance.
[[nodiscard]] inline PlaneBlock block_of(std::span<const glm::vec4> planes, LaneBits slick) {
    assert(!planes.empty());
    // An unused lane gets a plane that every point is behind.
    std::array<glm::vec3, 4> normals{};
    std::array<float, 4> distances{1.0F, 1.0F, 1.0F, 1.0F};
    for (std::size_t lane = 0; lane < std::min<std::size_t>(planes.size(), 4); ++lane) {
        normals[lane] = glm::vec3{planes[lane]};
        distances[lane] = planes[lane].w;
    }
    return {gather(normals), Float4{distances}, slick};
}

/// A body's number, as in `Hit::body`. 0 is the static world.
using BodyId = std::uint32_t;

/// A brush laid out for sweeping. Its planes are numbered in fours: +x +y +z from 0, -x -y -z from
/// 4, and the slanted ones, which most brushes lack, from 8.
struct PackedBrush {
    static constexpr std::size_t top_plane = 2;
    static constexpr std::size_t first_slanted = 8;

    Float4 min;
    Float4 max;
    std::span<const PlaneBlock> slanted;
    std::uint32_t rank = 0;  ///< Of two that are hit at the same moment, the lower counts.
    BodyId body = 0;
    float friction = 1.0F;
    Contents contents = Contents::solid;
    std::uint8_t slick_sides = 0;  ///< A bit for each of the first eight planes.
    bool ladder = false;
    BrushKind kind = BrushKind::plain;

    [[nodiscard]] bool is_among(ContentsMask mask) const { return (mask_of(contents) & mask) != 0; }

    [[nodiscard]] Surface surface(std::size_t plane) const {
        assert(plane < first_slanted + 4 * slanted.size());
        const LaneBits slick = plane < first_slanted
                                   ? LaneBits{slick_sides} >> plane
                                   : slanted[(plane - first_slanted) / 4].slick >> plane % 4;
        return {(slick & 1U) != 0, ladder, friction};
    }

    [[nodiscard]] Heights above_tops(const Path& path) const {
        const Float4 top = max - path.box_min;
        return {path.from - top, path.to - top};
    }

    [[nodiscard]] Heights below_bottoms(const Path& path) const {
        const Float4 bottom = min - path.box_max;
        return {bottom - path.from, bottom - path.to};
    }

    /// Calls `test(heights, used lanes, first plane's number)` until it returns false.
    template <class Test>
    [[nodiscard, gnu::always_inline]] bool all_planes(const Path& path, Test test) const {
        if (!test(above_tops(path), xyz_lanes, 0) || !test(below_bottoms(path), xyz_lanes, 4)) {
            return false;
        }
        for (std::size_t block = 0; block < slanted.size(); ++block) {
            if (!test(above(slanted[block], path), all_lanes, first_slanted + 4 * block)) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] glm::vec3 normal(std::size_t plane) const {
        assert(plane < first_slanted + 4 * slanted.size());
        static constexpr std::array<glm::vec3, first_slanted> axial{{{1, 0, 0},
                                                                     {0, 1, 0},
                                                                     {0, 0, 1},
                                                                     {0, 0, 0},
                                                                     {-1, 0, 0},
                                                                     {0, -1, 0},
                                                                     {0, 0, -1},
                                                                     {0, 0, 0}}};
        if (plane < first_slanted) {
            return axial[plane];
        }
        const Vec3x4& normals = slanted[(plane - first_slanted) / 4].normal;
        return {normals.x.floats()[plane % 4], normals.y.floats()[plane % 4],
                normals.z.floats()[plane % 4]};
    }

    /// The z parts of the normals of the four planes from `first`.
    [[nodiscard]] Float4 rises(std::size_t first) const {
        assert(first % 4 == 0);
        return first < first_slanted ? Float4{normal(first + 2)}
                                     : slanted[(first - first_slanted) / 4].normal.z;
    }

private:
    [[nodiscard]] static Heights above(const PlaneBlock& planes, const Path& path) {
        const Vec3x4& n = planes.normal;
        const Vec3x4 low = spread(path.box_min);
        const Vec3x4 high = spread(path.box_max);
        const Float4 nearest_corner = lesser(n.x * low.x, n.x * high.x) +
                                      lesser(n.y * low.y, n.y * high.y) +
                                      lesser(n.z * low.z, n.z * high.z);
        const Float4 distance = planes.distance - nearest_corner;
        return {dot(n, spread(path.from)) - distance, dot(n, spread(path.to)) - distance};
    }
};

}  // namespace strafelab
