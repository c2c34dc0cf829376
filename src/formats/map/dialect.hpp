#pragma once

#include "formats/map/file.hpp"

namespace strafelab {

/// The games' faces look alike, so this weighs the header, texture names and classnames.
[[nodiscard]] Dialect dialect_of(const MapFile& map);

}  // namespace strafelab
