#pragma once

#include "files/map_path.hpp"
#include "formats/common/map_data.hpp"

namespace strafelab {

/// Reads a .glb, .gltf or .obj, of which `scale` is the length of one unit. Throws `Error`.
[[nodiscard]] MapData read_mesh(const MapText& file, double scale, bool with_render_data);

}  // namespace strafelab
