// Opening a map's file, with the reader for its format. This file is compiled apart from the rest
// of the layer, so that a program that opens no map links without the readers' libraries.

#include "files/file.hpp"
#include "formats/map_reader.hpp"
#include "game/entities/load.hpp"

#include <strafelab/map.hpp>

namespace strafelab {
namespace {

/// The public `load_map` gives only what stands still.
Map static_part_of(const MapText& map) {
    const Level level = load_level(map, Purpose::stand_still);
    return {level.still(), level.spawns.front().origin, level.spawns.front().yaw,
            warning_lines(level)};
}

}  // namespace

Level load_level(const MapText& map, Purpose purpose, double mesh_scale, TimerZones zones) {
    const bool with_render_data = purpose == Purpose::draw;
    MapData data =
        is_mesh(file_type(map.name, map.text))
            ? read_mesh(map, mesh_scale, with_render_data)
            : read_map(map.text, map.name, with_render_data, map.files, map.name_in_files);
    data.zones = std::move(zones);
    return build_level(std::move(data), purpose);
}

Level load_level(const Files& files, const Files::Name& name, Purpose purpose) {
    return load_level({name.string(), files.text(name, map_limit_mib), files, name}, purpose);
}

Level parse_level(std::string_view text, std::string_view source, Purpose purpose) {
    return load_level({std::string{source}, std::string{text}}, purpose);
}

Map load_map(const std::filesystem::path& file) {
    return static_part_of(read_map_at(file));
}

Map load_map_bytes(std::string_view bytes, std::string_view name) {
    return static_part_of(map_from_bytes(name, std::string{bytes}));
}

}  // namespace strafelab
