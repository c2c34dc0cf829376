#pragma once

#include "files/map_path.hpp"
#include "formats/common/map_data.hpp"

namespace strafelab {

/// Mesh files are in metres, and a unit is an inch.
constexpr double usual_mesh_scale = 0.0254;

/// Reads a .glb, .gltf or .obj, of which `scale` is the length of one unit. Throws `Error`, as it
/// does for every file in a build without STRAFELAB_MESHES.
[[nodiscard]] MapData read_mesh(const MapText& file, double scale, bool with_render_data);

}  // namespace strafelab
