// The public way to load a map, which gives only what stands still.

#include "formats/map_reader.hpp"
#include "level/level.hpp"

#include <strafelab/map.hpp>

namespace strafelab {
namespace {

Map still_part_of(const MapText& map) {
    const Level level = build_level(
        read_map(map.text, map.name, false, map.files, map.name_in_files), Purpose::stand_still);
    return {level.still(), level.spawns.front().origin, level.spawns.front().yaw,
            warning_lines(level)};
}

}  // namespace

Map load_map(const std::filesystem::path& file) {
    return still_part_of(read_map_at(file));
}

Map load_map_bytes(std::string_view bytes, std::string_view name) {
    return still_part_of(map_from_bytes(name, std::string{bytes}));
}

}  // namespace strafelab
