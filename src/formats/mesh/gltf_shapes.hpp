#pragma once

// Collision shapes, as Godot exports them with OMI_physics_shape and OMI_physics_body.

#include "formats/mesh/gltf_meshes.hpp"

namespace strafelab {

/// Whether the node is an area in the extension's older form, whose children's shapes are not
/// solid.
[[nodiscard]] bool is_trigger_body(const GltfObject& node);

/// Adds the node's collision shape, if it has one, as a part that is solid and unseen.
void add_collision_shape(const GltfObject& node, const glm::dmat4& transform, GltfFile& file,
                         GltfMeshes& meshes, Import& import);

}  // namespace strafelab
