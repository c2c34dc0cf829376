#include "collision/brush_set.hpp"
#include "collision/trace.hpp"

#include <strafelab/world.hpp>

namespace strafelab {

World::World(const std::vector<Brush>& brushes) : World(brushes, {}) {}

World::World(const std::vector<Brush>& brushes, const std::vector<Mesh>& meshes)
    : brushes_(std::make_shared<const detail::BrushSet>(brushes, std::vector<Hulls>{}, meshes)) {}

Hit World::sweep(const Sweep& sweep) const {
    if (brushes_->meshes().empty()) {
        return brushes_->sweep_brushes(sweep);
    }
    return trace_with_triangles(
        sweep, [this](const Sweep& part) { return brushes_->sweep_brushes(part); },
        [this](const Path& path, TriangleSweep& triangles) {
            brushes_->meshes().show(path, triangles);
        });
}

Contents World::contents(glm::vec3 point, Margin margin) const {
    return brushes_->traces_hulls(margin)
               ? brushes_->with_hull_contents(
                     contents_at(point, margin, without_stand_ins(*brushes_)), point)
               : contents_at(point, margin, *brushes_);
}

bool World::has_hulls() const {
    return !brushes_->hulls().empty();
}

}  // namespace strafelab
