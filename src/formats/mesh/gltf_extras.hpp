#pragma once

// Entity keys in the `extras` of a glTF file, where Blender writes custom properties.

#include "formats/mesh/gltf_json.hpp"
#include "formats/mesh/import.hpp"

namespace strafelab {

/// The keys of a node. None if it has no `classname`, since editors keep other things there too.
[[nodiscard]] std::optional<MapEntity> entity_of_node(const GltfObject& root, const MapNode& place,
                                                      Import& import);

/// The keys of a scene, if its `classname` is `worldspawn`.
[[nodiscard]] std::optional<MapEntity> entity_of_scene(const GltfObject& scene, Import& import);

}  // namespace strafelab
