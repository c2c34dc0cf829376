#include "check.h"

#include <string.h>

static const strafelab_command idle = {.size = sizeof idle};
static const strafelab_command ahead = {.size = sizeof ahead, .forward = 1};

/* The z that yaw 0 faces. */
static float front_of(uint32_t axes) {
    return axes == STRAFELAB_Y_UP_LEFT_HANDED ? 1.0F : -1.0F;
}

static void angles_are_the_engines(uint32_t axes) {
    const float front = front_of(axes);
    Rig rig = rig_in(floor_with(axes, NULL));
    strafelab_camera camera = {.size = sizeof camera};
    play(&rig, 72, ahead);
    NEAR(rig.state.velocity.z, front * 320 * 0.0254F, 0.001F);
    NEAR(rig.state.feet.y, 0, 0.004F);

    play(&rig, 200, (strafelab_command){.side = 5});
    NEAR(rig.state.velocity.x, 320 * 0.0254F, 0.001F);
    MUST(strafelab_player_camera(rig.player, rig.settings, 0, 0, 1, &camera));
    NEAR(camera.forward.z, front, 1e-6F);
    NEAR(camera.roll, -2, 1e-4F);
    NEAR(camera.up.x, 0.0349F, 1e-4F);
    NEAR(camera.eye.y - camera.bob - rig.state.feet.y, 46 * 0.0254F, 1e-4F);
    NEAR(camera.eye.x, rig.state.feet.x, 1e-4F);
    CHECK(camera.bob != 0);

    MUST(strafelab_player_camera(rig.player, rig.settings, 30, 90, 0.5F, &camera));
    NEAR(camera.forward.x, front * 0.866F, 1e-3F);
    NEAR(camera.forward.y, front * -0.5F, 1e-6F);
    NEAR(camera.eye.x, rig.state.feet.x - rig.state.velocity.x / 144, 1e-4F);
    put_away(&rig);
}

static void contacts_name_what_was_met(uint32_t axes) {
    const float front = front_of(axes);
    const strafelab_vec3 points[] = {
        {-40, 0, front * 45}, {40, 0, front * -35}, {0, 90, front * 5}};
    const uint32_t indices[] = {0, 1, 2};
    const strafelab_shape wall = {sizeof wall, STRAFELAB_MESH,
                                  points,      indices,
                                  3,           3,
                                  .body = 8,   .surface = STRAFELAB_FRICTIONLESS};
    Rig rig = rig_in(floor_with(axes, &wall));
    strafelab_contact contact = {.size = sizeof contact};
    for (int tick = 0; tick < 99 && (play(&rig, 1, ahead) & STRAFELAB_HIT_WALL) == 0; ++tick) {
    }
    NEAR(rig.state.impact_speed, 320 * 0.0254F * 0.7071F, 0.01F);
    for (uint32_t i = 0; i < rig.state.contact_count && contact.body != 8; ++i) {
        MUST(strafelab_player_contact(rig.player, i, &contact));
    }
    CHECK(contact.body == 8 && contact.surface == STRAFELAB_FRICTIONLESS && contact.friction == 0);
    NEAR(contact.normal.x, -0.7071F, 1e-3F);
    NEAR(contact.normal.z, front * -0.7071F, 1e-3F);
    MUST(strafelab_player_ground(rig.player, &contact));
    CHECK(contact.body == 3 && contact.normal.y == 1 && contact.friction == 1);

    CHECK(play(&rig, 1, (strafelab_command){.held = STRAFELAB_JUMP}) & STRAFELAB_JUMPED);
    MUST(strafelab_player_ground(rig.player, &contact));
    CHECK(!rig.state.on_ground && contact.normal.y == 0);
    CHECK(play(&rig, 72, (strafelab_command){.held = STRAFELAB_CROUCH}) & STRAFELAB_LANDED);
    CHECK(rig.state.crouched);
    put_away(&rig);
}

static void movers_carry_turn_and_squeeze(uint32_t axes) {
    const strafelab_vec3 corners[] = {{-9, 5, -9}, {9, 6, 9}};
    const strafelab_shape roof = {.size = sizeof roof, .points = corners, .point_count = 2};
    const strafelab_vec3 aside = {2, 0.5F, 0};
    const strafelab_vec3 inside = {2, 0.1F, 0};
    strafelab_world* shape = floor_with(axes, NULL);
    strafelab_placement place = {{0, 0.5F, 0}, {0, 1, 0}, 0};
    Rig rig = rig_in(floor_with(axes, &roof));
    MUST(strafelab_world_add_mover(rig.world, 9, shape, &place));
    strafelab_world_destroy(shape);
    CHECK(strafelab_player_teleport(rig.player, &inside, 0.1F, rig.settings, rig.world) ==
          STRAFELAB_NO_ROOM);
    MUST(strafelab_player_teleport(rig.player, &aside, 0.1F, rig.settings, rig.world));
    play(&rig, 9, idle);

    float turned = 0;
    for (int tick = 0; tick < 90; ++tick) {
        place.position.y += 0.01F;
        place.degrees += 1;
        MUST(strafelab_world_move(rig.world, 9, NULL, &place));
        play(&rig, 1, idle);
        turned += rig.state.turned;
    }
    NEAR(turned, 90, 0.01F);
    NEAR(rig.state.feet.y, 1.4F, 0.01F);
    NEAR(rig.state.feet.z, -2, 0.02F); /* By either hand, a turn about y takes +x to -z. */

    const strafelab_placement top = {{0, 4.9F, 0}, {0, 1, 0}, 90};
    MUST(strafelab_world_move(rig.world, 9, &place, &top));
    CHECK(play(&rig, 1, idle) & STRAFELAB_SQUEEZED);
    CHECK(rig.state.squeezed_by == 9);
    MUST(strafelab_world_remove_mover(rig.world, 9));
    play(&rig, 72, idle);
    NEAR(rig.state.feet.y, 0, 0.004F);
    put_away(&rig);
}

/* The floor y = 0, whose body is 3, and a wall at z = `*user`, whose body is 4. */
static int32_t sweep_corner(void* user, const strafelab_sweep* sweep, strafelab_hit* hit) {
    const float wall = *(const float*)user;
    const float from[] = {sweep->from.y - sweep->half_size.y,
                          sweep->from.z - sweep->half_size.z - wall};
    const float to[] = {sweep->to.y - sweep->half_size.y, sweep->to.z - sweep->half_size.z - wall};
    for (uint32_t i = 0; i < 2; ++i) {
        hit->starts_solid |= from[i] < 0;
        hit->all_solid |= from[i] < 0 && to[i] < 0;
        if (from[i] >= 0 && to[i] < 0 && from[i] / (from[i] - to[i]) < hit->fraction) {
            hit->fraction = from[i] / (from[i] - to[i]);
            hit->normal = (strafelab_vec3){0, (float)(1 - i), (float)i};
            hit->body = 3 + i;
        }
    }
    return 0;
}

static int32_t pond_to_the_right(void* user, const strafelab_vec3* point, uint32_t* contents) {
    (void)user;
    *contents = point->x > 20 && point->y < 0.3F ? STRAFELAB_WATER : *contents;
    return 0;
}

static void callbacks_are_a_world(uint32_t axes) {
    float wall = -3;
    const strafelab_space space = {.size = sizeof space, .axes = axes};
    const strafelab_collider collider = {sizeof collider, &wall, sweep_corner, pond_to_the_right};
    strafelab_contact ground = {.size = sizeof ground};
    strafelab_world* world;
    MUST(strafelab_world_wrap(&space, &collider, &world));
    Rig rig = rig_in(world);
    CHECK(play(&rig, 144, (strafelab_command){.forward = -front_of(axes)}) & STRAFELAB_HIT_WALL);
    NEAR(rig.state.feet.z, -3 + 16 * 0.0254F + 0.002F, 0.002F);
    NEAR(rig.state.feet.y, 0.002F, 0.0021F);
    MUST(strafelab_player_ground(rig.player, &ground));
    CHECK(ground.body == 3 && ground.friction == 1);
    CHECK(play(&rig, 400, (strafelab_command){.forward = -front_of(axes), .side = 1}) &
          STRAFELAB_ENTERED_WATER);
    CHECK(rig.state.water_level == 1 && rig.state.on_ground);

    /* As a mover's shape, they outlive their handle. */
    Rig rider = rig_in(floor_with(axes, NULL));
    strafelab_placement place = {{0, -0.1F, 0}, {0, 1, 0}, 0};
    MUST(strafelab_world_add_mover(rider.world, 9, world, &place));
    put_away(&rig);
    for (int tick = 0; tick < 110; ++tick) {
        place.position.y += 0.01F;
        MUST(strafelab_world_move(rider.world, 9, NULL, &place));
        play(&rider, 1, idle);
    }
    NEAR(rider.state.feet.y, 1, 0.01F);
    put_away(&rider);
}

static void players_rewind(void) {
    const strafelab_vec3 up = {0, 5, 0};
    Rig rig = rig_in(floor_with(STRAFELAB_Y_UP_RIGHT_HANDED, NULL));
    Rig loaded = rig_in(floor_with(STRAFELAB_Y_UP_RIGHT_HANDED, NULL));
    Rig copied = rig_in(floor_with(STRAFELAB_Y_UP_RIGHT_HANDED, NULL));
    unsigned char bytes[STRAFELAB_SAVE_LIMIT];
    size_t length;
    play(&rig, 30, ahead);
    MUST(strafelab_player_launch(rig.player, &up));
    MUST(strafelab_player_state(rig.player, &rig.state));
    NEAR(rig.state.velocity.y, 5, 1e-5F);
    MUST(strafelab_player_save(rig.player, bytes, sizeof bytes, &length));
    CHECK(hash_in(&loaded) != hash_in(&rig));
    MUST(strafelab_player_load(loaded.player, bytes, length));
    MUST(strafelab_player_copy(copied.player, rig.player));

    Rig* rigs[] = {&rig, &loaded, &copied};
    strafelab_camera cameras[3];
    for (int i = 0; i < 3; ++i) {
        play(rigs[i], 50, ahead);
        cameras[i].size = sizeof *cameras;
        MUST(strafelab_player_camera(rigs[i]->player, rig.settings, 0, 0, 1, &cameras[i]));
        CHECK(hash_in(rigs[i]) == hash_in(&rig));
    }
    CHECK(cameras[2].bob == cameras[0].bob && cameras[1].bob != cameras[0].bob);
    for (int i = 0; i < 3; ++i) {
        put_away(rigs[i]);
    }
}

static void presets_and_cvars_are_listed(void) {
    CHECK(strafelab_version() >= 10100 && strafelab_preset_count() > 9);
    for (uint32_t i = 0; i < strafelab_preset_count(); ++i) {
        strafelab_preset preset = {.size = sizeof preset};
        strafelab_settings* settings;
        MUST(strafelab_preset_at(i, &preset));
        CHECK((i == 0) == (strcmp(preset.name, "default") == 0) && !strchr(preset.feel, '\n'));
        MUST(strafelab_settings_create(preset.name, &settings));
        strafelab_settings_destroy(settings);
    }

    const char json[] = "{\"preset\": \"quake3\", \"cvars\": {\"sv_friction\": 7, \"fov\": 1}}";
    const char* warnings;
    strafelab_settings* settings;
    float value;
    int found = 0;
    MUST(strafelab_settings_create("default", &settings));
    MUST(strafelab_settings_load(settings, json, sizeof json - 1, "my.json", &warnings));
    CHECK(strstr(warnings, "my.json:1") != NULL && strstr(warnings, "fov") != NULL);
    MUST(strafelab_settings_tick_length(settings, &value));
    CHECK(value == 0.008F);
    for (uint32_t i = 0; i < strafelab_cvar_count(); ++i) {
        strafelab_cvar cvar = {.size = sizeof cvar};
        MUST(strafelab_cvar_at(settings, i, &cvar));
        MUST(strafelab_settings_get(settings, cvar.name, &value));
        CHECK(cvar.value == value && cvar.min <= value && value <= cvar.max);
        found += strcmp(cvar.name, "sv_friction") == 0 && value == 7 && cvar.is_read;
        found += strncmp(cvar.choices, "default quake ", 14) == 0 && cvar.is_whole;
    }
    CHECK(found == 2);
    strafelab_settings_destroy(settings);
}

static void maps_load_from_memory(void) {
    const char text[] = "{\n\"classname\" \"worldspawn\"\n{\n"
                        "( -64 0 0 ) ( -64 1 0 ) ( -64 0 1 ) a 0 0 0 1 1\n"
                        "( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) a 0 0 0 1 1\n"
                        "( 0 -64 0 ) ( 0 -64 1 ) ( 1 -64 0 ) a 0 0 0 1 1\n"
                        "( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) a 0 0 0 1 1\n"
                        "( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) a 0 0 0 1 1\n"
                        "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n}\n}\n"
                        "{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 32 24\"\n}\n";
    const strafelab_space space = scene_space(STRAFELAB_Y_UP_LEFT_HANDED);
    strafelab_map map = {.size = sizeof map};
    strafelab_world* world;
    REFUSED(strafelab_world_load(&space, text, 70, "cut.map", &map, &world), "cut.map:");
    MUST(strafelab_world_load(&space, text, sizeof text - 1, "my.map", &map, &world));
    CHECK(map.start.z == 1 && map.start_yaw == 90 && map.warnings != NULL);
    NEAR(map.start.y, 0, 0.04F);
    Rig rig = rig_in(world);
    play(&rig, 30, idle);
    CHECK(rig.state.on_ground);
    put_away(&rig);
}

void test_playing(void) {
    for (uint32_t axes = STRAFELAB_Y_UP_RIGHT_HANDED; axes <= STRAFELAB_Y_UP_LEFT_HANDED; ++axes) {
        angles_are_the_engines(axes);
        contacts_name_what_was_met(axes);
        movers_carry_turn_and_squeeze(axes);
        callbacks_are_a_world(axes);
    }
    players_rewind();
    presets_and_cvars_are_listed();
    maps_load_from_memory();
}
