#pragma once

#include "files/map_path.hpp"
#include "formats/common/map_data.hpp"

#include <string_view>

namespace strafelab {

/// Reads a .map or a compiled map, whichever the bytes are. Throws `Error` with `source`, the line
/// or lump, and the cause. Coloured light is looked for in `files`, beside the map's `name` there.
[[nodiscard]] MapData read_map(std::string_view text, std::string_view source,
                               bool with_render_data, const Files& files = {},
                               const Files::Name& name = {});

}  // namespace strafelab
