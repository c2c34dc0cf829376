#pragma once

#include "level/level.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace strafelab {

/// The text of a map, and what to call it.
struct MapText {
    std::string name;
    std::string text;
};

/// Reads a map's file or, without one, the demo level. Throws `Error`.
[[nodiscard]] MapText read_map_text(const std::optional<std::filesystem::path>& map);

/// As `parse_level`, with a warning for each sign whose offer is faulty.
[[nodiscard]] Level open_level(const MapText& map, Purpose purpose,
                               Edition edition = Edition::current);

}  // namespace strafelab
