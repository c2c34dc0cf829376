#pragma once

#include <strafelab/collider.hpp>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <cassert>
#include <limits>

namespace strafelab {

/// The box that encloses nothing, to start a union from.
[[nodiscard]] inline Box no_box() {
    constexpr float huge = std::numeric_limits<float>::max();
    return {glm::vec3{huge}, glm::vec3{-huge}};
}

[[nodiscard]] inline bool is_empty(const Box& box) {
    return box.min.x > box.max.x;
}

[[nodiscard]] inline Box united(const Box& a, const Box& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

[[nodiscard]] inline Box moved(const Box& box, glm::vec3 offset) {
    return {box.min + offset, box.max + offset};
}

[[nodiscard]] inline Box grown(const Box& box, glm::vec3 margin) {
    return {box.min - margin, box.max + margin};
}

[[nodiscard]] inline glm::vec3 centre(const Box& box) {
    return (box.min + box.max) * 0.5F;
}

[[nodiscard]] inline glm::vec3 extent(const Box& box) {
    return box.max - box.min;
}

/// Boxes that only touch count as overlapping.
[[nodiscard]] inline bool overlap(const Box& a, const Box& b) {
    return glm::all(glm::lessThanEqual(a.min, b.max)) && glm::all(glm::lessThanEqual(b.min, a.max));
}

[[nodiscard]] inline bool encloses(const Box& outer, const Box& inner) {
    return glm::all(glm::lessThanEqual(outer.min, inner.min)) &&
           glm::all(glm::lessThanEqual(inner.max, outer.max));
}

/// The space that a sweep's box passes through.
[[nodiscard]] inline Box swept_bounds(const Sweep& sweep) {
    return united(moved(sweep.box, sweep.from), moved(sweep.box, sweep.to));
}

/// A corner of the box. Bits 0, 1 and 2 of `corner` choose the maximum in x, y and z.
[[nodiscard]] inline glm::vec3 corner_of(const Box& box, unsigned corner) {
    assert(corner < 8);
    return {(corner & 1U) != 0 ? box.max.x : box.min.x, (corner & 2U) != 0 ? box.max.y : box.min.y,
            (corner & 4U) != 0 ? box.max.z : box.min.z};
}

}  // namespace strafelab
