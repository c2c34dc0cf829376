#include "map/scene.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// All the space that a mover can ever touch.
Box range_of(const Mover& mover) {
    return grown(united(moved(mover.bounds, mover.rest), moved(mover.bounds, mover.away)),
                 glm::vec3{1.0F});
}

}  // namespace

glm::vec3 offset_of(const Mover& mover, const MoverState& state) {
    return glm::round((mover.rest + unit(mover.away - mover.rest) * state.travelled) * 8.0F) / 8.0F;
}

Hit Scene::sweep_mover(std::size_t index, const Sweep& sweep) const {
    const Mover& mover = level_.movers[index];
    const glm::vec3 offset = offset_of(mover, movers_[index]);
    Hit hit = mover.solids.sweep(
        {sweep.from - offset, sweep.to - offset, sweep.box, sweep.blockers, sweep.margin});
    hit.end = hit.fraction == 1.0F ? sweep.to : sweep.from + hit.fraction * (sweep.to - sweep.from);
    return hit;
}

Hit Scene::sweep(const Sweep& sweep) const {
    return sweep_past_mover(movers_.size(), sweep);
}

Hit Scene::sweep_past_mover(std::size_t index, const Sweep& sweep) const {
    Hit first = level_.world.sweep(sweep);
    const Box bounds = swept_bounds(sweep);
    for (std::size_t i = 0; i < movers_.size() && !first.all_solid; ++i) {
        if (i != index && overlap(bounds, range_of(level_.movers[i]))) {
            const Hit hit = sweep_mover(i, sweep);
            const bool starts_solid = first.starts_solid || hit.starts_solid;
            first = hit.all_solid || hit.fraction < first.fraction ? hit : first;
            first.starts_solid = starts_solid;
        }
    }
    return first;
}

Contents Scene::contents(glm::vec3 point, Margin margin) const {
    Contents found = level_.world.contents(point, margin);
    for (std::size_t i = 0; i < movers_.size(); ++i) {
        const Mover& mover = level_.movers[i];
        if (overlap({point, point}, range_of(mover))) {
            found = std::max(found,
                             mover.solids.contents(point - offset_of(mover, movers_[i]), margin));
        }
    }
    return found;
}

}  // namespace strafelab
