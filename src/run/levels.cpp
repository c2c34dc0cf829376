#include "run/levels.hpp"

#include "config/offers.hpp"
#include "formats/map_reader.hpp"
#include "run/assets.hpp"

#include <strafelab/error.hpp>

#include <tuple>

namespace strafelab {

MapText read_map_text(const std::optional<std::filesystem::path>& map) {
    const Files files = map ? Files::disk() : Files::embedded(level_files());
    const Files::Name name = map.value_or("demo.map");
    return {name.string(), files.text(name, map_limit_mib)};
}

Level open_level(const MapText& map, Purpose purpose, Edition edition) {
    Level level =
        build_level(read_map(map.text, map.name, purpose == Purpose::draw, Files::disk(), map.name),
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
