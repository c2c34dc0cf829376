// The functions that need the map readers.

#include "capi/scene_handle.hpp"

#include <strafelab/map.hpp>

namespace strafelab::capi {
namespace {

/// The handle of a scene that has just been read. `map` may be null.
strafelab_scene* opened(const Scene& scene, const Space& space, strafelab_map* map) {
    auto made = std::make_unique<strafelab_scene>(space, scene);
    if (map != nullptr) {
        *map = {wanted(map, "the map").size, space.out(scene.start() - above_feet),
                space.yaw_out(scene.start_yaw()), made->lasting(lines_of(scene.warnings()))};
    }
    return made.release();
}

}  // namespace
}  // namespace strafelab::capi

using namespace strafelab::capi;

strafelab_status strafelab_world_load(const strafelab_space* space, const void* bytes,
                                      size_t length, const char* name, strafelab_map* map,
                                      strafelab_world** world) {
    return guarded([&] {
        strafelab_world*& place = cleared(world, "the place for the world");
        auto made = std::make_unique<strafelab_world>(space);
        const strafelab::Map loaded = strafelab::load_map_bytes(
            bytes_of(bytes, length, "the map's bytes"), text_of(name, "the map's name"));
        made->shapes = loaded.world;
        made->warnings = lines_of(loaded.warnings);
        if (map != nullptr) {
            *map = {wanted(map, "the map").size, made->space.out(loaded.start - above_feet),
                    made->space.yaw_out(loaded.start_yaw), made->warnings.c_str()};
        }
        place = made.release();
    });
}

strafelab_status strafelab_scene_open(const strafelab_space* space, const char* file,
                                      const strafelab_settings* settings, strafelab_map* map,
                                      strafelab_scene** scene) {
    return guarded([&] {
        strafelab_scene*& place = cleared(scene, "the place for the scene");
        const Space theirs{space};
        const std::string_view name = text_of(file, "the file's name");
        const std::filesystem::path path{std::u8string{name.begin(), name.end()}};
        place = opened(strafelab::load_scene(path, values_of(settings)), theirs, map);
    });
}

strafelab_status strafelab_scene_open_bytes(const strafelab_space* space, const void* bytes,
                                            size_t length, const char* name,
                                            const strafelab_settings* settings, strafelab_map* map,
                                            strafelab_scene** scene) {
    return guarded([&] {
        strafelab_scene*& place = cleared(scene, "the place for the scene");
        const Space theirs{space};
        place = opened(strafelab::load_scene_bytes(bytes_of(bytes, length, "the map's bytes"),
                                                   text_of(name, "the map's name"),
                                                   values_of(settings)),
                       theirs, map);
    });
}
