#include "collision/bodies.hpp"

#include "base/box.hpp"
#include "collision/brush.hpp"
#include "collision/brush_set.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

/// One extra unit covers the rounding of a pose and the margins of sweeps.
Box padded_range(const BodyDef& def) {
    return grown(def.range, glm::vec3{1.0F});
}

std::vector<Box> ranges_of(const std::vector<BodyDef>& defs) {
    std::vector<Box> ranges(defs.size());
    std::transform(defs.begin(), defs.end(), ranges.begin(), padded_range);
    return ranges;
}

}  // namespace

glm::vec3 posed(glm::vec3 point, const Hinge& hinge, const Pose& pose) {
    if (pose.degrees != 0.0F) {
        point = hinge.pivot + Turn{hinge.axis, pose.degrees}(point - hinge.pivot);
    }
    return point + pose.offset;
}

Box posed(const Box& box, const Hinge& hinge, const Pose& pose) {
    if (pose.degrees == 0.0F) {
        return moved(box, pose.offset);
    }
    const Turn turn{hinge.axis, pose.degrees};
    const glm::vec3 middle = hinge.pivot + turn(centre(box) - hinge.pivot) + pose.offset;
    const glm::vec3 half = 0.5F * extent(box);
    return grown({middle, middle}, glm::abs(turn({half.x, 0, 0})) + glm::abs(turn({0, half.y, 0})) +
                                       glm::abs(turn({0, 0, half.z})) + 0.125F);
}

Box turning_room(const Box& box, const Hinge& hinge) {
    assert(hinge.axis != zero_vector);
    const glm::vec3 spread = glm::sqrt(glm::max(1.0F - hinge.axis * hinge.axis, 0.0F));
    Box room = no_box();
    for (unsigned corner = 0; corner < 8; ++corner) {
        const glm::vec3 point = corner_of(box, corner);
        const glm::vec3 hub = hinge.pivot + hinge.axis * glm::dot(hinge.axis, point - hinge.pivot);
        room = united(room, grown({hub, hub}, spread * glm::distance(point, hub)));
    }
    return room;
}

Body::Body(const BodyDef& def)
    : BodyShape(detail::BrushSet::world_of(def.brushes, def.hulls, def.meshes),
                def.hinge.axis != zero_vector ? std::optional{def.hinge.pivot} : std::nullopt),
      range(padded_range(def)), hinge(def.hinge), is_zone(def.is_zone),
      is_box(def.brushes.size() == 1 && def.meshes.empty() &&
             detail::BrushShape::of(def.brushes.front()).planes.empty()) {}

Bodies::Bodies(const World& still, const std::vector<BodyDef>& defs) : ranges_(ranges_of(defs)) {
    all_.reserve(defs.size() + 1);
    all_.emplace_back(still);
    for (const BodyDef& def : defs) {
        all_.emplace_back(def);
    }
}

}  // namespace strafelab
