#include "scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void must(strafelab_status status, const char* file, int line) {
    if (status != STRAFELAB_OK) {
        printf("%s:%d: %s\n", file, line, strafelab_error());
        exit(1);
    }
}

strafelab_space scene_space(uint32_t axes) {
    const strafelab_space space = {sizeof space, axes, axes == STRAFELAB_Z_UP ? 0 : 1.0F / 32};
    return space;
}

strafelab_vec3 scene_point(uint32_t axes, int x, int y, int z) {
    const int depth = axes == STRAFELAB_Y_UP_LEFT_HANDED ? y : -y;
    const strafelab_vec3 ours = {(float)x, (float)y, (float)z};
    const strafelab_vec3 y_up = {(float)x / 32, (float)z / 32, (float)depth / 32};
    return axes == STRAFELAB_Z_UP ? ours : y_up;
}

strafelab_world* scene_world(uint32_t axes) {
    static const int numbers[] = {
#include "scene.inc"
    };
    enum { total = sizeof numbers / sizeof *numbers };
    strafelab_shape shapes[total];
    strafelab_vec3 points[total];
    uint32_t count = 0;
    for (uint32_t at = 0; at < total; at += shapes[count++].index_count) {
        const uint32_t* head = (const uint32_t*)&numbers[at];
        strafelab_vec3* own = &points[at];
        at += 7;
        for (uint32_t i = 0; i < head[5]; ++i, at += 3) {
            own[i] = scene_point(axes, numbers[at], numbers[at + 1], numbers[at + 2]);
        }
        shapes[count] = (strafelab_shape){.size = sizeof *shapes,
                                          .kind = head[0],
                                          .contents = head[1],
                                          .body = head[2],
                                          .surface = head[3],
                                          .friction = (float)head[4] / 100,
                                          .points = own,
                                          .point_count = head[5],
                                          .indices = (const uint32_t*)&numbers[at],
                                          .index_count = head[6]};
    }
    const strafelab_space space = scene_space(axes);
    strafelab_world* world;
    MUST(strafelab_world_create(&space, shapes, count, &world));
    return world;
}

strafelab_command scene_command(uint32_t axes, int tick) {
    const uint32_t dice = (uint32_t)(tick / 16 + 1) * 2654435761U >> 8;
    const int pitch = (int)((dice >> 11) % 61) - 30;
    const int yaw = tick / 128 * 77 + tick % 128;
    const int pitches[] = {pitch, -pitch, pitch};
    const int yaws[] = {yaw, yaw - 90, 90 - yaw};
    const int held = ((dice >> 5) % 3 == 0 ? STRAFELAB_JUMP : 0) |
                     ((dice >> 8) % 7 == 0 ? STRAFELAB_CROUCH : 0) |
                     ((dice >> 14) % 2 == 0 ? STRAFELAB_SPRINT : 0);
    return (strafelab_command){.size = sizeof(strafelab_command),
                               .held = (uint32_t)held,
                               .forward = dice % 4 == 0 ? 0.0F : 1.0F,
                               .side = (float)((dice >> 2) % 3) - 1,
                               .pitch = (float)pitches[axes],
                               .yaw = (float)yaws[axes]};
}

static void move_lift(strafelab_world* world, uint32_t axes, int tick) {
    const int degrees = axes == STRAFELAB_Y_UP_LEFT_HANDED ? -tick : tick;
    const strafelab_placement place = {scene_point(axes, -300, 250, 50 - abs(tick % 100 - 50)),
                                       scene_point(axes, 0, 0, axes == STRAFELAB_Z_UP ? 1 : 32),
                                       (float)degrees};
    if (tick == 0) {
        const strafelab_space space = scene_space(axes);
        const strafelab_vec3 corners[] = {scene_point(axes, -90, -60, -16),
                                          scene_point(axes, 90, 60, 0)};
        const strafelab_shape box = {.size = sizeof box, .points = corners, .point_count = 2};
        strafelab_world* shape;
        MUST(strafelab_world_create(&space, &box, 1, &shape));
        MUST(strafelab_world_add_mover(world, 9, shape, &place));
        strafelab_world_destroy(shape);
    }
    MUST(strafelab_world_move(world, 9, NULL, &place));
}

uint64_t scene_hash(uint32_t axes) {
    const strafelab_vec3 start = scene_point(axes, 0, 300, 40);
    const strafelab_vec3 kick = scene_point(axes, 300, -200, 400);
    const strafelab_vec3 over_lift = scene_point(axes, -300, 250, 100);
    strafelab_world* world = scene_world(axes);
    strafelab_settings* settings;
    strafelab_player* player;
    MUST(strafelab_settings_create("default", &settings));
    MUST(strafelab_settings_load(settings, "sv_airjumps 1", 13, "scene", NULL));
    MUST(strafelab_settings_set(settings, "sv_sprint", "1.5"));
    MUST(strafelab_player_create(&start, settings, world, &player));

    uint64_t hash = 0;
    for (int tick = 0; tick < 8000; ++tick) {
        if (tick % 500 == 100) {
            MUST(strafelab_player_launch(player, &kick));
        }
        if (tick % 500 == 499) {
            MUST(strafelab_player_teleport(player, &over_lift, 0, settings, world));
        }
        if (tick >= 4000) {
            move_lift(world, axes, tick - 4000);
        }
        const strafelab_command command = scene_command(axes, tick);
        MUST(strafelab_player_step(player, &command, settings, world, NULL));

        strafelab_camera camera = {.size = sizeof camera};
        uint64_t own;
        uint32_t eye;
        MUST(strafelab_player_camera(player, settings, 0, 0, 1, &camera));
        MUST(strafelab_player_hash(player, &own));
        const float height = axes == STRAFELAB_Z_UP ? camera.eye.z : camera.eye.y * 32;
        memcpy(&eye, &height, sizeof eye);
        hash = (hash ^ own ^ eye) * UINT64_C(0x100000001B3);
    }
    strafelab_player_destroy(player);
    strafelab_settings_destroy(settings);
    strafelab_world_destroy(world);
    return hash;
}
