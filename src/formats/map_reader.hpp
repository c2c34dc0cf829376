#pragma once

#include "files/map_path.hpp"
#include "formats/common/map_data.hpp"

#include <string_view>

namespace strafelab {

/// Reads a .map, a .vmf or a compiled map, whichever the bytes are. Throws `Error` with `source`,
/// the line or lump, and the cause. Props are looked for in `files`, and so is coloured light,
/// beside the map's `name` there.
[[nodiscard]] MapData read_map(std::string_view text, std::string_view source,
                               bool with_render_data, const Files& files = {},
                               const Files::Name& name = {});

}  // namespace strafelab
