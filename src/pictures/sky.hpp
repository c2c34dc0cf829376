#pragma once

#include "pictures/decoder.hpp"
#include "pictures/skin.hpp"

namespace strafelab {

/// What a sky texture shows: its box if all six sides can be read, or else its clouds.
[[nodiscard]] Sky sky_of(const Finding& finding, const PictureFiles& files, Decoder& decoder);

}  // namespace strafelab
