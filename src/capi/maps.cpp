// The one function that needs the map readers. The JavaScript package does without it.

#include "capi/handles.hpp"

#include <strafelab/map.hpp>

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
