#pragma once

#include "formats/textures/image.hpp"

namespace strafelab {

[[nodiscard]] bool is_cube_map(std::string_view vtf);

/// The first frame of a Source texture: its largest mip that is at most 1024 texels a side, or its
/// only one. None if it is broken, past the limit, a cube map, or in a format that we do not read.
[[nodiscard]] std::optional<Image> decode_vtf(std::string_view bytes);

}  // namespace strafelab
