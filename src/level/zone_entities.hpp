#pragma once

// A timer's zones become entities of the map, so that the rest of the level is built as usual.

#include "formats/common/map_data.hpp"

namespace strafelab {

/// The class of those entities. Their keys are named after the fields of `TimerZone`.
constexpr std::string_view timer_zone_class = "timer_zone";

void add_zone_entities(MapData& map, bool with_render_data);

/// The map's own hash if there are no zones.
[[nodiscard]] std::string hash_with_zones(const std::string& map_hash, const TimerZones& zones);

}  // namespace strafelab
