#pragma once

#include "formats/map/file.hpp"

namespace strafelab {

/// Guesses which game a .map is for. The games' face syntax is alike, so this weighs the header,
/// texture names and classnames.
[[nodiscard]] Dialect dialect_of(const MapFile& map);

}  // namespace strafelab
