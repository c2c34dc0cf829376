#include "busy.h"

#include <stdlib.h>

static strafelab_placement lift_at(uint32_t axes, int height, int degrees) {
    const strafelab_placement place = {
        scene_point(axes, -300, 250, height),
        scene_point(axes, 0, 0, axes == STRAFELAB_Z_UP ? 1 : 32),
        (float)(axes == STRAFELAB_Y_UP_LEFT_HANDED ? -degrees : degrees)};
    return place;
}

static void add_lift(Busy* busy) {
    const uint32_t axes = busy->axes;
    const strafelab_space space = scene_space(axes);
    const strafelab_vec3 corners[] = {scene_point(axes, -90, -60, -16),
                                      scene_point(axes, 90, 60, 0)};
    const strafelab_shape box = {.size = sizeof box, .points = corners, .point_count = 2};
    const strafelab_placement start = lift_at(axes, 20, 0);
    strafelab_world* shape;
    MUST(strafelab_world_create(&space, &box, 1, &shape));
    MUST(strafelab_scene_add_mover(busy->scene, shape, &start, &busy->lift));
    strafelab_world_destroy(shape);
}

Busy busy_scene(uint32_t axes) {
    Busy busy = {.axes = axes};
    strafelab_world* world = scene_world(axes);
    strafelab_settings* settings;
    MUST(strafelab_settings_create("default", &settings));
    MUST(strafelab_scene_create(world, settings, &busy.scene));
    strafelab_settings_destroy(settings);
    strafelab_world_destroy(world);

    add_lift(&busy);
    const strafelab_box plate = {scene_point(axes, -200, 150, -50), scene_point(axes, 0, 400, 90)};
    MUST(strafelab_scene_add_trigger(busy.scene, &plate, NULL));
    for (int i = 0; i < busy_count; ++i) {
        const int x = -360 + 60 * i;
        const strafelab_crate crate = {
            .size = sizeof crate,
            .box = {scene_point(axes, x - 20, 230, 100), scene_point(axes, x + 20, 270, 140)}};
        const strafelab_vec3 feet = scene_point(axes, x, 250, 180 - 24);
        MUST(strafelab_scene_add_crate(busy.scene, &crate, &busy.crates[i]));
        MUST(strafelab_scene_add_player(busy.scene, &feet, i != 5, &busy.players[i]));
    }
    return busy;
}

static void drop_on_lift(const Busy* busy, uint32_t body, int height) {
    const strafelab_vec3 place = scene_point(busy->axes, -300, 250, height);
    const strafelab_vec3 kick = scene_point(busy->axes, 100, 0, 0);
    const float reach = scene_point(busy->axes, 16, 0, 0).x;
    const strafelab_status status = strafelab_scene_teleport(busy->scene, body, &place, reach);
    if (status != STRAFELAB_NO_ROOM) {
        MUST(status);
        MUST(strafelab_scene_launch(busy->scene, body, &kick));
    }
}

void busy_tick(const Busy* busy, int tick) {
    if (tick % 50 == 0) {
        drop_on_lift(busy, busy->players[tick / 50 % busy_count], 240 - 24);
        drop_on_lift(busy, busy->crates[tick / 50 % busy_count], 160);
    }
    for (int i = 0; i < busy_count; ++i) {
        const strafelab_command command = scene_command(busy->axes, tick + 700 * i);
        MUST(strafelab_scene_set_command(busy->scene, busy->players[i], &command));
    }
    const strafelab_placement goal = lift_at(busy->axes, tick % 200 < 100 ? 80 : 20, tick);
    const float speed = scene_point(busy->axes, 100, 0, 0).x;
    MUST(strafelab_scene_move_to(busy->scene, busy->lift, &goal, speed));
    MUST(strafelab_scene_step(busy->scene));
}

unsigned char* saved_bytes(const strafelab_scene* scene, size_t* length) {
    MUST(strafelab_scene_save(scene, NULL, 0, length));
    unsigned char* bytes = malloc(*length);
    MUST(bytes != NULL ? strafelab_scene_save(scene, bytes, *length, length) : STRAFELAB_NO_MEMORY);
    return bytes;
}

uint64_t busy_hash(uint32_t axes) {
    const Busy busy = busy_scene(axes);
    uint64_t hash = 0;
    for (int tick = 0; tick < 3000; ++tick) {
        if (tick == 1500) {
            size_t length;
            unsigned char* bytes = saved_bytes(busy.scene, &length);
            MUST(strafelab_scene_load(busy.scene, bytes, length));
            free(bytes);
        }
        busy_tick(&busy, tick);
        uint64_t own;
        uint32_t events;
        MUST(strafelab_scene_hash(busy.scene, &own));
        MUST(strafelab_scene_event_count(busy.scene, &events));
        hash = (hash ^ own ^ events) * UINT64_C(0x100000001B3);
    }
    strafelab_scene_destroy(busy.scene);
    return hash;
}
