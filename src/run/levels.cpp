#include "run/levels.hpp"

#include "config/offers.hpp"
#include "formats/map_reader.hpp"
#include "run/assets.hpp"

#include <strafelab/error.hpp>

#include <tuple>

namespace strafelab {

MapText read_map_text(const std::optional<std::filesystem::path>& map) {
    return map ? read_map_at(*map)
               : MapText{"demo.map",
                         Files::embedded(level_files()).text("demo.map", map_limit_mib)};
}

Level open_level(const MapText& map, Purpose purpose, Edition edition) {
    Level level = build_level(
        read_map(map.text, map.name, purpose == Purpose::draw, map.files, map.name_in_files),
        purpose, edition);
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
