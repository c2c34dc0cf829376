#pragma once

#include "formats/map_data.hpp"

#include <string_view>

namespace strafelab {

constexpr std::size_t map_limit_mib = 128;

/// Reads the text of a .map file. Throws `Error` with `source`, the line and the cause.
[[nodiscard]] MapData read_map(std::string_view text, std::string_view source, bool with_looks);

}  // namespace strafelab
