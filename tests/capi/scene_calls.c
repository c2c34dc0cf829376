/* A scene's calls, in metres with y up. */

#include "busy.h"
#include "check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float unit = 0.0254F;

Game game_on_floor(void) {
    const strafelab_vec3 origin = {0, 0, 0};
    Game game = {.world = floor_with(STRAFELAB_Y_UP_RIGHT_HANDED, NULL)};
    MUST(strafelab_settings_create("default", &game.settings));
    MUST(strafelab_scene_create(game.world, game.settings, &game.scene));
    MUST(strafelab_scene_add_player(game.scene, &origin, 1, &game.player));
    return game;
}

void end_game(const Game* game) {
    strafelab_scene_destroy(game->scene);
    strafelab_world_destroy(game->world);
    strafelab_settings_destroy(game->settings);
}

uint64_t hash_of_scene(const strafelab_scene* scene) {
    uint64_t hash;
    MUST(strafelab_scene_hash(scene, &hash));
    return hash;
}

static strafelab_body body_of(const Game* game, uint32_t body) {
    strafelab_body info = {.size = sizeof info};
    MUST(strafelab_scene_body(game->scene, body, &info));
    return info;
}

static strafelab_state state_of(const Game* game) {
    strafelab_state state = {.size = sizeof state};
    MUST(strafelab_scene_player_state(game->scene, game->player, &state));
    return state;
}

static strafelab_camera camera_in(const strafelab_scene* scene, uint32_t player, float blend) {
    strafelab_camera camera = {.size = sizeof camera};
    MUST(strafelab_scene_player_camera(scene, player, 10, 20, blend, &camera));
    return camera;
}

static void ask(const Game* game, strafelab_command command) {
    command.size = sizeof command;
    MUST(strafelab_scene_set_command(game->scene, game->player, &command));
}

/* Plays until there is an event of that kind, and returns it. */
static strafelab_event next_event(const Game* game, uint32_t kind) {
    strafelab_event event = {.size = sizeof event, .text = ""};
    for (int tick = 0; tick < 500; ++tick) {
        uint32_t count;
        MUST(strafelab_scene_step(game->scene));
        MUST(strafelab_scene_event_count(game->scene, &count));
        for (uint32_t i = 0; i < count; ++i) {
            MUST(strafelab_scene_event_at(game->scene, i, &event));
            if (event.kind == kind) {
                return event;
            }
        }
    }
    check(0, "no such event came", __FILE__, __LINE__);
    return event;
}

static void run(const Game* game, int ticks) {
    while (ticks-- > 0) {
        MUST(strafelab_scene_step(game->scene));
    }
}

static void a_player_is_as_a_lone_one(void) {
    const Game game = game_on_floor();
    Rig rig = rig_in(floor_with(STRAFELAB_Y_UP_RIGHT_HANDED, NULL));
    for (int tick = 0; tick < 300; ++tick) {
        const strafelab_command command = scene_command(STRAFELAB_Y_UP_RIGHT_HANDED, tick);
        strafelab_camera alone = {.size = sizeof alone};
        play(&rig, 1, command);
        MUST(strafelab_player_camera(rig.player, rig.settings, 10, 20, 0.25F, &alone));
        ask(&game, command);
        run(&game, 1);
        const strafelab_state state = state_of(&game);
        const strafelab_camera camera = camera_in(game.scene, game.player, 0.25F);
        CHECK(state.feet.x == rig.state.feet.x && state.velocity.z == rig.state.velocity.z);
        CHECK(state.events == rig.state.events && state.contact_count == rig.state.contact_count);
        CHECK(camera.eye.y == alone.eye.y && camera.eye.z == alone.eye.z);
        CHECK(camera.roll == alone.roll && camera.bob == alone.bob);
    }
    strafelab_command command = {.size = sizeof command};
    ask(&game, (strafelab_command){.held = STRAFELAB_CROUCH, .side = -1, .pitch = 5, .yaw = 30});
    MUST(strafelab_scene_get_command(game.scene, game.player, &command));
    CHECK(command.held == STRAFELAB_CROUCH && command.side == -1);
    CHECK(command.pitch == 5 && command.yaw == 30);
    put_away(&rig);
    end_game(&game);
}

static void a_crate_is_pushed_onto_a_plate(void) {
    const Game game = game_on_floor();
    const strafelab_crate box = {sizeof box, {{-0.5F, 0, -2}, {0.5F, 1, -1}}, .push_speed = 2};
    const strafelab_box area = {{-1, 0, -4}, {1, 0.1F, -9}};
    uint32_t crate, plate, count, found[3] = {0};
    MUST(strafelab_scene_add_crate(game.scene, &box, &crate));
    MUST(strafelab_scene_add_trigger(game.scene, &area, &plate));
    ask(&game, (strafelab_command){.forward = 1});
    const strafelab_event event = next_event(&game, STRAFELAB_EVENT_ENTERED);
    CHECK(event.body == crate && event.other == plate && event.text[0] == '\0');

    const strafelab_body pushed = body_of(&game, crate);
    CHECK(pushed.kind == STRAFELAB_BODY_CRATE && pushed.is_present && pushed.name[0] == '\0');
    NEAR(pushed.bounds.min.z, -4, 0.05F);
    NEAR(pushed.bounds.max.z, -3, 0.05F);
    NEAR(pushed.placement.position.y, 0.5F, 0.01F);
    NEAR(state_of(&game).velocity.z, -2, 0.001F);
    CHECK(body_of(&game, game.player).placement.position.y == state_of(&game).feet.y);

    strafelab_contact contact = {.size = sizeof contact};
    MUST(strafelab_scene_player_ground(game.scene, game.player, &contact));
    CHECK(contact.body == 3 && contact.normal.y == 1);
    MUST(strafelab_scene_player_contact(game.scene, game.player, 0, &contact));
    CHECK(contact.body == 3 || contact.body == crate);

    MUST(strafelab_scene_occupants(game.scene, plate, found, 3, &count));
    CHECK(count == 1 && found[0] == crate);
    MUST(strafelab_scene_overlaps(game.scene, &area, found, 3, &count));
    CHECK(count == 2 && found[0] == crate && found[1] == plate);
    MUST(strafelab_scene_bodies(game.scene, found, 1, &count));
    CHECK(count == 3 && found[0] == game.player && found[1] == plate);
    MUST(strafelab_scene_remove(game.scene, crate));
    CHECK(next_event(&game, STRAFELAB_EVENT_LEFT).body == crate);
    end_game(&game);
}

static void a_crates_flags_stand_for_zero(void) {
    const Game game = game_on_floor();
    const strafelab_crate box = {sizeof box,
                                 {{-0.5F, 0, -2}, {0.5F, 1, -1}},
                                 .flags =
                                     STRAFELAB_CRATE_UNPUSHABLE | STRAFELAB_CRATE_FRICTIONLESS};
    const strafelab_vec3 kick = {0, 0, -3};
    uint32_t crate;
    MUST(strafelab_scene_add_crate(game.scene, &box, &crate));
    ask(&game, (strafelab_command){.forward = 1});
    run(&game, 72);
    NEAR(body_of(&game, crate).placement.position.z, -1.5F, 0.001F);
    ask(&game, (strafelab_command){.forward = 0});
    MUST(strafelab_scene_launch(game.scene, crate, &kick));
    run(&game, 72);
    NEAR(body_of(&game, crate).velocity.z, -3, 0.001F);
    end_game(&game);
}

static void a_mover_goes_at_its_speed_and_is_blocked(void) {
    const Game game = game_on_floor();
    const strafelab_placement high = {{0, 9, 0}, {0, 1, 0}, 30}, low = {{0, 1, 0}, {0, 1, 0}, 30};
    uint32_t ceiling;
    MUST(strafelab_scene_add_mover(game.scene, game.world, &high, &ceiling));
    MUST(strafelab_scene_move_to(game.scene, ceiling, &low, 2));
    run(&game, 72);
    const strafelab_body info = body_of(&game, ceiling);
    NEAR(info.placement.position.y, 7, 0.001F);
    NEAR(info.velocity.y, -2, 0.001F);
    CHECK(info.kind == STRAFELAB_BODY_MOVER && info.placement.axis.y == 1);
    CHECK(info.placement.degrees == 30);
    const strafelab_event event = next_event(&game, STRAFELAB_EVENT_BLOCKED);
    CHECK(event.body == game.player && event.other == ceiling);
    CHECK(state_of(&game).squeezed_by == ceiling);
    MUST(strafelab_scene_move_to(game.scene, ceiling, &high, INFINITY));
    run(&game, 1);
    NEAR(body_of(&game, ceiling).placement.position.y, 9, 0.001F);
    end_game(&game);
}

static void queries_meet_players(void) {
    const Game game = game_on_floor();
    const strafelab_sweep sweep = {sizeof sweep, {0, 1, 5}, {0, 1, -5}, {0.1F, 0.2F, 0.5F}};
    const strafelab_vec3 above = {0, 3, 0}, below = {0, -0.5F, 0};
    strafelab_hit hit = {.size = sizeof hit};
    uint32_t contents;
    MUST(strafelab_scene_sweep(game.scene, &sweep, 0, &hit));
    CHECK(hit.body == game.player && hit.normal.z == 1 && !hit.starts_solid);
    NEAR(10 * hit.fraction, 4.5F - 16 * unit, 0.005F);
    MUST(strafelab_scene_sweep(game.scene, &sweep, game.player, &hit));
    CHECK(hit.fraction == 1 && hit.body == 0);
    MUST(strafelab_scene_ray(game.scene, &above, &below, game.player, &hit));
    CHECK(hit.body == 3 && hit.normal.y == 1 && hit.friction == 1);
    MUST(strafelab_scene_contents(game.scene, &below, &contents));
    CHECK(contents == STRAFELAB_SOLID);
    MUST(strafelab_scene_contents(game.scene, &above, &contents));
    CHECK(contents == STRAFELAB_EMPTY);

    CHECK(strafelab_scene_teleport(game.scene, game.player, &below, 0) == STRAFELAB_NO_ROOM);
    MUST(strafelab_scene_teleport(game.scene, game.player, &above, INFINITY));
    NEAR(state_of(&game).feet.y, 3, 0.001F);
    NEAR(camera_in(game.scene, game.player, 0).eye.y, 3 + 46 * unit, 0.001F);
    end_game(&game);
}

static void a_scene_is_cloned_copied_and_loaded(void) {
    const Game game = game_on_floor(), other = game_on_floor();
    const strafelab_vec3 aside = {5, 0, 0};
    strafelab_scene* clone;
    uint32_t second;
    size_t length;
    float friction;
    MUST(strafelab_scene_add_player(game.scene, &aside, 0, &second));
    MUST(strafelab_settings_set(game.settings, "sv_friction", "2"));
    MUST(strafelab_scene_set_settings(game.scene, game.settings));
    ask(&game, (strafelab_command){.side = -1});
    run(&game, 30);
    const uint64_t hash = hash_of_scene(game.scene);
    const strafelab_camera camera = camera_in(game.scene, game.player, 0.5F);
    unsigned char* bytes = saved_bytes(game.scene, &length);
    MUST(strafelab_scene_clone(game.scene, &clone));

    MUST(strafelab_scene_remove(game.scene, second));
    run(&game, 9);
    CHECK(hash_of_scene(clone) == hash && hash_of_scene(game.scene) != hash);
    MUST(strafelab_scene_copy(game.scene, clone));
    MUST(strafelab_scene_copy(game.scene, game.scene));
    CHECK(hash_of_scene(game.scene) == hash);
    CHECK(camera.bob != 0 && camera_in(game.scene, game.player, 0.5F).bob == camera.bob);
    NEAR(camera_in(game.scene, second, 0).eye.x, 5, 0.001F);

    MUST(strafelab_scene_load(other.scene, bytes, length));
    MUST(strafelab_scene_get_settings(other.scene, other.settings));
    MUST(strafelab_settings_get(other.settings, "sv_friction", &friction));
    CHECK(hash_of_scene(other.scene) == hash && friction == 2);
    NEAR(camera_in(other.scene, second, 0).eye.x, 5, 0.001F);
    free(bytes);
    strafelab_scene_destroy(clone);
    end_game(&other);
    end_game(&game);
}

static void a_map_runs(void) {
    const strafelab_space space = {.size = sizeof space, .axes = STRAFELAB_Y_UP_RIGHT_HANDED};
    const strafelab_vec3 middle = {0, 1, 0}, ahead = {0, 1, -9}, behind = {0, 1, 9};
    strafelab_map map = {.size = sizeof map};
    strafelab_hit door = {.size = sizeof door}, button = door;
    Game game = {.world = NULL};
    MUST(strafelab_settings_create("default", &game.settings));
    MUST(strafelab_scene_open(&space, GATE_MAP, game.settings, &map, &game.scene));
    NEAR(map.start.z, -32 * unit, 0.001F);
    CHECK(map.start_yaw == 0 && strstr(map.warnings, "'music' names nothing") != NULL);
    NEAR(map.start.y, unit, 0.001F); /* A map starts its players one unit up. */
    MUST(strafelab_scene_add_player(game.scene, &map.start, 1, &game.player));
    MUST(strafelab_scene_ray(game.scene, &middle, &ahead, game.player, &door));
    MUST(strafelab_scene_ray(game.scene, &middle, &behind, game.player, &button));
    const strafelab_body gate = body_of(&game, door.body);

    CHECK(strafelab_scene_fire(game.scene, "nothing", 0) == STRAFELAB_NO_TARGET);
    CHECK(strafelab_scene_shoot(game.scene, door.body, 0) == STRAFELAB_NO_TARGET);
    REFUSED(strafelab_scene_fire(game.scene, "gate", door.body), "not a player");
    MUST(strafelab_scene_shoot(game.scene, button.body, game.player));
    CHECK(strcmp(next_event(&game, STRAFELAB_EVENT_FIRED).text, "bell") == 0);
    MUST(strafelab_scene_fire(game.scene, "gate", game.player));
    const strafelab_event fired = next_event(&game, STRAFELAB_EVENT_FIRED);
    CHECK(fired.body == game.player && fired.other == door.body);

    ask(&game, (strafelab_command){.forward = 1});
    CHECK(strcmp(next_event(&game, STRAFELAB_EVENT_MESSAGE).text, "Tr\xC3\xA8s bien") == 0);
    const float yaw = next_event(&game, STRAFELAB_EVENT_TELEPORTED).value;
    CHECK(yaw == 90);
    NEAR(camera_in(game.scene, game.player, 0).eye.x, 2000 * unit, 0.001F);
    ask(&game, (strafelab_command){.forward = 1, .yaw = yaw});
    const float lap = next_event(&game, STRAFELAB_EVENT_FINISHED).value;
    double seconds;
    MUST(strafelab_scene_lap_time(game.scene, game.player, &seconds));
    CHECK(lap > 1 && (float)seconds == lap);
    NEAR(body_of(&game, door.body).placement.position.y, 120 * unit, 0.001F);
    CHECK(strcmp(gate.classname, "func_door") == 0 && strcmp(gate.name, "gate") == 0);
    CHECK(strcmp(fired.text, "music") == 0);

    /* Its bytes are the same map, in any space. */
    static char text[8192];
    FILE* file = fopen(GATE_MAP, "rb");
    MUST(file != NULL ? STRAFELAB_OK : STRAFELAB_FAILED);
    const size_t text_length = fread(text, 1, sizeof text, file);
    fclose(file);
    strafelab_scene* same;
    size_t length;
    unsigned char* bytes = saved_bytes(game.scene, &length);
    MUST(strafelab_scene_open_bytes(NULL, text, text_length, "gate", game.settings, NULL, &same));
    MUST(strafelab_scene_load(same, bytes, length));
    CHECK(hash_of_scene(same) == hash_of_scene(game.scene));
    free(bytes);
    strafelab_scene_destroy(same);
    end_game(&game);
}

void test_scene_calls(void) {
    a_player_is_as_a_lone_one();
    a_crate_is_pushed_onto_a_plate();
    a_crates_flags_stand_for_zero();
    a_mover_goes_at_its_speed_and_is_blocked();
    queries_meet_players();
    a_scene_is_cloned_copied_and_loaded();
    a_map_runs();
}
