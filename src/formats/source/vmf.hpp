#pragma once

#include "formats/common/map_data.hpp"

namespace strafelab {

/// Reads a map as Hammer saves it. Throws `Error` with `source`, the line and the cause.
[[nodiscard]] MapData read_vmf(std::string_view text, std::string_view source,
                               bool with_render_data);

}  // namespace strafelab
