#include "collision/posed_mesh.hpp"

#include "base/box.hpp"
#include "collision/brush_set.hpp"

namespace strafelab {

void show_posed(const Body& body, BodyId id, const Pose& pose, const Path& path,
                TriangleSweep& triangles) {
    const detail::MeshSet& meshes = detail::BrushSet::of(body.shape).meshes();
    if (meshes.empty()) {
        return;
    }
    const Pose back{.degrees = -pose.degrees};
    const auto own = [&](Float4 point) {
        return Float4{posed(point.xyz() - pose.offset, body.hinge, back)};
    };
    const Box box =
        posed(Box{path.box_min.xyz(), path.box_max.xyz()}, {.axis = body.hinge.axis}, back);
    // A quarter of a unit covers the rounding of a pose.
    const Corridor corridor{{own(path.from), own(path.to), Float4{box.min}, Float4{box.max}},
                            0.25F};

    const Turn turn{body.hinge.axis, pose.degrees};
    const std::array<Vec3x4, 3> axes{spread(Float4{turn({1, 0, 0})}),
                                     spread(Float4{turn({0, 1, 0})}),
                                     spread(Float4{turn({0, 0, 1})})};
    const auto turned = [&axes](const Vec3x4& v) {
        return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
    };
    const Vec3x4 pivot = spread(Float4{body.hinge.pivot});
    const Vec3x4 offset = spread(Float4{pose.offset});
    const bool is_turned = pose.degrees != 0.0F;

    meshes.for_each_in(corridor, [&](TriangleBlock block, const MeshLabel& label) {
        for (Vec3x4& corner : block.corners) {
            corner = (is_turned ? pivot + turned(corner - pivot) : corner) + offset;
        }
        block.normal = is_turned ? turned(block.normal) : block.normal;
        triangles.meet(block, {label.surface, id, std::uint64_t{id} << 32U | label.rank});
    });
}

}  // namespace strafelab
