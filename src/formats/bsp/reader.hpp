#pragma once

#include "formats/common/map_data.hpp"

#include <string_view>

namespace strafelab {

/// Reads a compiled map of any game. `lit_file` is the bytes of its .lit, or empty. Throws `Error`
/// with `source`, the lump and the cause. It opens a `BspFile` (lumps.hpp), reads the entities, and
/// asks the `BspModels` of the map's game for each model's solids and polygons.
[[nodiscard]] MapData read_bsp(std::string_view bytes, std::string_view source,
                               bool with_render_data, std::string_view lit_file);

}  // namespace strafelab
