#include "game/entities/load.hpp"
#include "scene/scene_data.hpp"

namespace strafelab {

Scene load_scene(const std::filesystem::path& file, const Settings& settings) {
    return detail::SceneData::scene_of(load_level(read_map_at(file), Purpose::simulate), settings);
}

Scene load_scene_bytes(std::string_view bytes, std::string_view name, const Settings& settings) {
    return detail::SceneData::scene_of(
        load_level(map_from_bytes(name, std::string{bytes}), Purpose::simulate), settings);
}

}  // namespace strafelab
