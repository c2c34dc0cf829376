#include "run/levels.hpp"

#include "config/export.hpp"
#include "config/offers.hpp"
#include "formats/map_reader.hpp"
#include "formats/mesh/reader.hpp"
#include "run/assets.hpp"

#include <strafelab/error.hpp>

#include <tuple>

namespace strafelab {

MapText read_map_text(const std::optional<std::filesystem::path>& map) {
    const auto built_in = [](const char* name) {
        return Files::embedded(level_files()).text(name, map_limit_mib);
    };
    if (map == school_name) {
        return {std::string{school_name}, built_in("school.map")};
    }
    return map ? read_map_at(*map) : MapText{"demo.map", built_in("demo.map")};
}

Level open_level(const MapText& map, Purpose purpose, float mesh_scale) {
    const bool with_render_data = purpose == Purpose::draw;
    Level level = build_level(
        is_mesh(file_type(map.name, map.text))
            ? read_mesh(map, tidy(mesh_scale), with_render_data)
            : read_map(map.text, map.name, with_render_data, map.files, map.name_in_files),
        purpose);
    for (const Sign& sign : level.signs) {
        try {
            std::ignore = with_offer({}, sign);
        } catch (const Error& error) {
            level.warnings.push_back({sign.line, std::string{"offer: "} + error.what()});
        }
    }
    return level;
}

}  // namespace strafelab
