#pragma once

// Building a level with our entity classes. All of it throws `Error`.

#include "files/map_path.hpp"
#include "formats/mesh/reader.hpp"
#include "level/level.hpp"

namespace strafelab {

[[nodiscard]] Level build_level(MapData map, Purpose purpose);

// These read a map of any format, and are in open.cpp.
[[nodiscard]] Level parse_level(std::string_view text, std::string_view source, Purpose purpose);
[[nodiscard]] Level load_level(const MapText& map, Purpose purpose,
                               double mesh_scale = usual_mesh_scale, TimerZones zones = {});
[[nodiscard]] Level load_level(const Files& files, const Files::Name& name, Purpose purpose);

}  // namespace strafelab
