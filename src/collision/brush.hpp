#pragma once

#include "collision/polyhedron.hpp"

#include <strafelab/world.hpp>

#include <glm/vec4.hpp>

#include <array>
#include <vector>

namespace strafelab {

/// A brush as sweeps need it. Moving these planes out by a box gives exactly the space that the
/// box cannot enter; the face planes alone would make sharp corners reach too far.
struct detail::BrushShape {
    Box bounds;                     ///< The six planes that face along an axis.
    std::vector<glm::vec4> planes;  ///< Normal and distance of the other faces and edge bevels.
    Contents contents = Contents::solid;

    [[nodiscard]] static Brush wrap(BrushShape shape);
    [[nodiscard]] static const BrushShape& of(const Brush& brush) { return *brush.shape_; }
};

/// `solid` must have no flaw.
[[nodiscard]] Brush make_brush(const Polyhedron& solid, Contents contents);

[[nodiscard]] inline const Box& bounds_of(const Brush& brush) {
    return detail::BrushShape::of(brush).bounds;
}

/// The faces of a box.
[[nodiscard]] std::array<Plane, 6> box_planes(const Box& box);

}  // namespace strafelab
