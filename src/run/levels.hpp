#pragma once

// Opening the map that a run or the user names: a file, the demo level, the school or a course.

#include "config/preferences.hpp"
#include "files/map_path.hpp"
#include "game/entities/load.hpp"
#include "level/level.hpp"

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace strafelab {

/// Stands for the built-in school wherever a map's path does. No path means the demo level.
constexpr std::string_view school_name = "<school>";

/// A built-in course is named in the same way, such as `<first-steps>`.
[[nodiscard]] std::string built_in_name(std::string_view stem);

/// A map's name in lower case, without its folders, endings or angle brackets.
[[nodiscard]] std::string map_stem(const std::optional<std::filesystem::path>& map);

[[nodiscard]] bool is_built_in_map(const std::optional<std::filesystem::path>& map);

/// What to call a map in a message: its file's name, without the folders.
[[nodiscard]] std::string map_name(const std::optional<std::filesystem::path>& map);

/// Whether a run's `map` and `map-hash` refer to this level, or to another version of it. A run
/// that has neither line may be meant for any.
[[nodiscard]] bool is_same_map(const std::optional<std::filesystem::path>& map,
                               std::string_view hash, const Level& level);

/// The files of `assets/maps`. The build writes this function.
[[nodiscard]] std::span<const EmbeddedFile> level_files();

/// The courses' maps and ghosts, by their names in `assets`.
[[nodiscard]] const Files& course_files();

/// Reads a map's file, or a built-in map. `hash` is a run's `map-hash`: where `built_in` has an
/// earlier version of the map as `NAME-HASH.map`, that one is read. Throws
/// `Error`.
[[nodiscard]] MapText read_map_text(const std::optional<std::filesystem::path>& map,
                                    std::string_view hash = {},
                                    std::span<const EmbeddedFile> built_in = level_files());

/// As `load_level`, but with a warning for each sign whose offer is faulty. Unless `zones` are
/// given, those of the zone file beside the map are used; a faulty one is a warning too.
[[nodiscard]] Level open_level(const MapText& map, Purpose purpose,
                               float mesh_scale = default_mesh_scale,
                               const std::optional<TimerZones>& zones = std::nullopt);

}  // namespace strafelab
