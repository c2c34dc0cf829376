#pragma once

#include "formats/textures/decoder.hpp"
#include "formats/textures/material_set.hpp"

namespace strafelab {

/// What a sky texture shows: its box if all six sides can be read, or else its clouds.
[[nodiscard]] Sky sky_of(const TextureSource& source, const TextureFiles& files,
                         ImageDecoder& decoder);

}  // namespace strafelab
