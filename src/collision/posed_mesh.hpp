#pragma once

#include "collision/mesh.hpp"

#include <glm/mat3x3.hpp>

namespace strafelab {

/// Meshes that are turned about a pivot, and then moved.
struct PosedMeshes {
    const detail::MeshSet& meshes;
    BodyId body = 0;
    glm::mat3 turned{1.0F};
    glm::vec3 pivot{0.0F};
    glm::vec3 offset{0.0F};

    /// A search, as `trace_with_triangles` takes one. Each triangle is placed as it is needed, so
    /// a body of any size moves at no cost.
    void operator()(const Path& path, TriangleSweep& triangles) const;
};

/// The least box that encloses this one after it has been turned.
[[nodiscard]] Box enclosing(const Box& box, const glm::mat3& turn);

}  // namespace strafelab
