#pragma once

// Zone files, as Source's timer servers keep them: `MAP.json`, a list of boxes.

#include "files/map_path.hpp"
#include "formats/common/timer_zone.hpp"

#include <optional>

namespace strafelab {

constexpr std::size_t zone_file_limit_mib = 1;
constexpr std::size_t most_timer_zones = 1024;

/// Throws `Error` with `source`, the line or the zone's number, and the cause.
[[nodiscard]] TimerZones parse_zones(std::string_view text, std::string_view source);

/// As a run's `zone` line has it: `TYPE TRACK DATA X Y Z X Y Z`, and a teleporter's destination.
[[nodiscard]] std::string zone_words(const TimerZone& zone);
/// Throws `Error`.
[[nodiscard]] TimerZone parse_zone_words(std::string_view text);

[[nodiscard]] std::string zone_file_text(const TimerZones& zones);

/// Such as `surf_ski.json` for `maps/Surf_Ski.bsp.bz2`.
[[nodiscard]] std::string zone_file_name(const std::filesystem::path& map);

/// The zones in the file of that name beside the map, or in a `zones` folder there or in the game's
/// folder. A file of that name that holds an object, and not a list, is another program's, and
/// gives none. Throws `Error` for a faulty one.
[[nodiscard]] TimerZones zones_beside(const MapText& map);

}  // namespace strafelab
