#include "collision/posed_mesh.hpp"

#include "base/box.hpp"

#include <glm/matrix.hpp>

namespace strafelab {

Box enclosing(const Box& box, const glm::mat3& turn) {
    const glm::vec3 middle = turn * centre(box);
    const glm::mat3 sizes{glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])};
    return grown({middle, middle}, sizes * (0.5F * extent(box)));
}

void PosedMeshes::operator()(const Path& path, TriangleSweep& triangles) const {
    const glm::mat3 back = glm::transpose(turned);
    const auto own = [&](Float4 point) {
        return Float4{pivot + back * (point.xyz() - offset - pivot)};
    };
    const Box box = enclosing({path.box_min.xyz(), path.box_max.xyz()}, back);
    // A quarter of a unit covers the rounding of a pose.
    const Corridor corridor{{own(path.from), own(path.to), Float4{box.min}, Float4{box.max}},
                            0.25F};

    const bool is_turned = turned != glm::mat3{1.0F};
    const auto turn = [this](const Vec3x4& v) {
        return spread(Float4{turned[0]}) * v.x + spread(Float4{turned[1]}) * v.y +
               spread(Float4{turned[2]}) * v.z;
    };
    const Vec3x4 hub = spread(Float4{pivot});
    meshes.for_each_in(corridor, [&](TriangleBlock block, const MeshLabel& label) {
        for (Vec3x4& corner : block.corners) {
            corner = (is_turned ? hub + turn(corner - hub) : corner) + spread(Float4{offset});
        }
        block.normal = is_turned ? turn(block.normal) : block.normal;
        triangles.meet(block, {label.surface, body, std::uint64_t{body} << 32U | label.rank});
    });
}

}  // namespace strafelab
