#include "collision/bodies.hpp"

#include "base/box.hpp"
#include "collision/brush.hpp"
#include "collision/brush_set.hpp"

namespace strafelab {
namespace {

/// A unit more covers the rounding of a pose, and the margins of sweeps.
Box padded_range(const BodyDef& plan) {
    return grown(plan.range, glm::vec3{1.0F});
}

Box whole_bounds(const BodyDef& plan, const World& shape) {
    Box bounds = united(bounds_of(plan.brushes), detail::BrushSet::of(shape).meshes().bounds());
    for (const Hulls& model : plan.hulls) {
        bounds = united(bounds, model.bounds);
    }
    return bounds;
}

std::vector<Box> ranges_of(const std::vector<BodyDef>& plans) {
    std::vector<Box> ranges(plans.size());
    std::transform(plans.begin(), plans.end(), ranges.begin(), padded_range);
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
    const glm::vec3 spread = glm::sqrt(glm::max(1.0F - hinge.axis * hinge.axis, 0.0F));
    Box room = no_box();
    for (unsigned corner = 0; corner < 8; ++corner) {
        const glm::vec3 point = corner_of(box, corner);
        const glm::vec3 hub = hinge.pivot + hinge.axis * glm::dot(hinge.axis, point - hinge.pivot);
        room = united(room, grown({hub, hub}, spread * glm::distance(point, hub)));
    }
    return room;
}

Bodies::Bodies(const World& still, const std::vector<BodyDef>& plans) : ranges_(ranges_of(plans)) {
    all_.reserve(plans.size() + 1);
    all_.push_back({still, {}, {}, {}});
    std::size_t brushes = 0;
    for (const BodyDef& plan : plans) {
        const bool is_box = plan.brushes.size() == 1 && plan.meshes.empty() &&
                            detail::BrushShape::of(plan.brushes.front()).planes.empty();
        const World shape = detail::BrushSet::world_of(plan.brushes, plan.hulls, plan.meshes);
        all_.push_back({shape, whole_bounds(plan, shape), padded_range(plan), plan.hinge,
                        plan.is_zone, is_box, static_cast<std::uint32_t>(brushes)});
        brushes += plan.is_zone ? 0 : plan.brushes.size();
        if (plan.hinge.axis != zero_vector) {
            for (const Brush& brush : plan.brushes) {
                all_.back().turnable.emplace_back(brush, plan.hinge.pivot);
            }
        }
    }
    has_meshes_ = std::any_of(all_.begin(), all_.end(), [](const Body& body) {
        return !detail::BrushSet::of(body.shape).meshes().empty();
    });
}

}  // namespace strafelab
