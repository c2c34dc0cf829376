#pragma once

#include "config/preferences.hpp"
#include "files/map_path.hpp"
#include "game/entities/load.hpp"
#include "level/level.hpp"

#include <filesystem>
#include <optional>
#include <string>

namespace strafelab {

/// Stands for the built-in school wherever a map's path does.
constexpr std::string_view school_name = "<school>";

/// Reads a map's file or, without one, the demo level. Throws `Error`.
[[nodiscard]] MapText read_map_text(const std::optional<std::filesystem::path>& map);

/// As `parse_level`, but for mesh files too, and with a warning for each sign whose offer is
/// faulty.
[[nodiscard]] Level open_level(const MapText& map, Purpose purpose,
                               float mesh_scale = default_mesh_scale);

}  // namespace strafelab
