/* Each mistake with a scene is an error that changes nothing. */

#include "busy.h"
#include "check.h"

#include <math.h>
#include <stdlib.h>

static const strafelab_vec3 high = {0, 9, 0}, no_number = {0, NAN, 0};
static const strafelab_box cube = {{1, 1, 1}, {2, 2, 2}};
static const strafelab_crate crate = {.size = sizeof crate, .box = {{1, 1, 1}, {2, 2, 2}}};
static const strafelab_command rest = {.size = sizeof rest};
static const strafelab_sweep point = {.size = sizeof point};
static const strafelab_placement below = {{0, -9, 0}, {0, 1, 0}, 0};

#define NULL_IS_REFUSED(call) REFUSED(strafelab_scene_##call, "is null")

/* With the scene there, all else that a call needs is missing; or the other way round. */
#define OR_NULL(pointer) (s == NULL ? (pointer) : NULL)

static void null_in_calls(const Game* game, strafelab_scene* s) {
    const uint32_t player = game->player;
    strafelab_command command = rest;
    strafelab_event event = {.size = sizeof event};
    strafelab_state state = {.size = sizeof state};
    strafelab_contact contact = {.size = sizeof contact};
    strafelab_camera camera = {.size = sizeof camera};
    strafelab_body info = {.size = sizeof info};
    strafelab_hit hit = {.size = sizeof hit};
    uint32_t number;
    uint64_t hash;
    size_t length;
    double seconds;
    NULL_IS_REFUSED(set_settings(s, OR_NULL(game->settings)));
    NULL_IS_REFUSED(get_settings(s, OR_NULL(game->settings)));
    NULL_IS_REFUSED(add_player(s, OR_NULL(&high), 1, &number));
    NULL_IS_REFUSED(add_crate(s, OR_NULL(&crate), &number));
    NULL_IS_REFUSED(add_mover(s, OR_NULL(game->world), &below, &number));
    NULL_IS_REFUSED(add_mover(s, game->world, OR_NULL(&below), &number));
    NULL_IS_REFUSED(add_trigger(s, OR_NULL(&cube), &number));
    NULL_IS_REFUSED(set_command(s, player, OR_NULL(&rest)));
    NULL_IS_REFUSED(get_command(s, player, OR_NULL(&command)));
    NULL_IS_REFUSED(move_to(s, player, OR_NULL(&below), 1));
    NULL_IS_REFUSED(teleport(s, player, OR_NULL(&high), 0));
    NULL_IS_REFUSED(launch(s, player, OR_NULL(&high)));
    NULL_IS_REFUSED(fire(s, OR_NULL("gate"), 0));
    NULL_IS_REFUSED(event_count(s, OR_NULL(&number)));
    NULL_IS_REFUSED(event_at(s, 0, OR_NULL(&event)));
    NULL_IS_REFUSED(player_state(s, player, OR_NULL(&state)));
    NULL_IS_REFUSED(player_ground(s, player, OR_NULL(&contact)));
    NULL_IS_REFUSED(player_contact(s, player, 0, OR_NULL(&contact)));
    NULL_IS_REFUSED(player_camera(s, player, 0, 0, 1, OR_NULL(&camera)));
    NULL_IS_REFUSED(lap_time(s, player, OR_NULL(&seconds)));
    NULL_IS_REFUSED(body(s, player, OR_NULL(&info)));
    NULL_IS_REFUSED(bodies(s, OR_NULL(&number), 1, &number));
    NULL_IS_REFUSED(bodies(s, NULL, 0, OR_NULL(&number)));
    NULL_IS_REFUSED(overlaps(s, OR_NULL(&cube), NULL, 0, &number));
    NULL_IS_REFUSED(sweep(s, OR_NULL(&point), 0, &hit));
    NULL_IS_REFUSED(sweep(s, &point, 0, OR_NULL(&hit)));
    NULL_IS_REFUSED(ray(s, OR_NULL(&high), &high, 0, &hit));
    NULL_IS_REFUSED(ray(s, &high, OR_NULL(&high), 0, &hit));
    NULL_IS_REFUSED(contents(s, OR_NULL(&high), &number));
    NULL_IS_REFUSED(contents(s, &high, OR_NULL(&number)));
    NULL_IS_REFUSED(copy(s, OR_NULL(game->scene)));
    NULL_IS_REFUSED(save(s, NULL, 0, OR_NULL(&length)));
    NULL_IS_REFUSED(load(s, OR_NULL("S"), 1));
    NULL_IS_REFUSED(hash(s, OR_NULL(&hash)));
    NULL_IS_REFUSED(remove(NULL, player));
    NULL_IS_REFUSED(shoot(NULL, 1, 0));
    NULL_IS_REFUSED(step(NULL));
    NULL_IS_REFUSED(occupants(NULL, 1, NULL, 0, &number));
}

static int32_t meet_nothing(void* user, const strafelab_sweep* sweep, strafelab_hit* hit) {
    (void)user;
    (void)sweep;
    (void)hit;
    return 0;
}

static void mistakes_in_making(const Game* game) {
    const strafelab_settings* const settings = game->settings;
    const strafelab_collider collider = {.size = sizeof collider, .sweep = meet_nothing};
    strafelab_map unsized = {.size = 0};
    strafelab_scene* made = game->scene;
    strafelab_world* wrapped;
    strafelab_world* moving = floor_with(STRAFELAB_Z_UP, NULL);
    NULL_IS_REFUSED(create(NULL, settings, &made));
    CHECK(made == NULL);
    NULL_IS_REFUSED(create(game->world, NULL, &made));
    NULL_IS_REFUSED(create(game->world, settings, NULL));
    NULL_IS_REFUSED(clone(NULL, &made));
    NULL_IS_REFUSED(clone(game->scene, NULL));
    NULL_IS_REFUSED(open(NULL, NULL, settings, NULL, &made));
    NULL_IS_REFUSED(open(NULL, GATE_MAP, NULL, NULL, &made));
    NULL_IS_REFUSED(open_bytes(NULL, NULL, 1, "a", settings, NULL, &made));
    NULL_IS_REFUSED(open_bytes(NULL, "", 0, NULL, settings, NULL, &made));
    REFUSED(strafelab_scene_open(NULL, "missing.map", settings, NULL, &made), "missing.map");
    REFUSED(strafelab_scene_open(NULL, GATE_MAP, settings, &unsized, &made), "sizeof");
    REFUSED(strafelab_scene_open_bytes(NULL, "{ {", 3, "my.map", settings, NULL, &made), "my.map");

    MUST(strafelab_world_wrap(NULL, &collider, &wrapped));
    MUST(strafelab_world_add_mover(moving, 1, game->world, &below));
    REFUSED(strafelab_scene_create(wrapped, settings, &made), "callbacks");
    REFUSED(strafelab_scene_create(moving, settings, &made), "movers");
    REFUSED(strafelab_scene_add_mover(game->scene, wrapped, &below, NULL), "callbacks");
    CHECK(made == NULL);
    strafelab_world_destroy(wrapped);
    strafelab_world_destroy(moving);
    strafelab_scene_destroy(NULL);
}

static void bad_numbers(const Game* game, uint32_t mover) {
    strafelab_scene* const s = game->scene;
    const uint32_t player = game->player;
    const strafelab_crate bad_crates[] = {{0, cube},
                                          {sizeof crate, cube, .flags = 4},
                                          {sizeof crate, cube, .push_speed = -1},
                                          {sizeof crate, cube, .friction = NAN},
                                          {sizeof crate, {{1, 1, 1}, {2, 1, 2}}},
                                          {sizeof crate, {{1, -0.5F, 1}, {2, 1, 2}}}};
    const strafelab_box endless = {{0, 0, 0}, {INFINITY, 1, 1}};
    const strafelab_command dizzy = {.size = sizeof dizzy, .yaw = NAN};
    const strafelab_sweep inside_out = {.size = sizeof inside_out, .half_size = {1, -1, 1}};
    strafelab_camera camera = {.size = sizeof camera};
    strafelab_hit hit = {.size = sizeof hit};
    uint32_t body = 7;
    for (size_t i = 0; i < sizeof bad_crates / sizeof *bad_crates; ++i) {
        REFUSED(strafelab_scene_add_crate(s, &bad_crates[i], &body), "crate");
    }
    REFUSED(strafelab_scene_add_player(s, &no_number, 1, &body), "the position");
    REFUSED(strafelab_scene_add_trigger(s, &endless, &body), "the trigger's box");
    CHECK(body == 7);
    REFUSED(strafelab_scene_set_command(s, player, &dizzy), "not finite");
    REFUSED(strafelab_scene_move_to(s, mover, &below, 0), "speed");
    REFUSED(strafelab_scene_move_to(s, mover, &below, NAN), "speed");
    REFUSED(strafelab_scene_teleport(s, player, &high, NAN), "the reach");
    REFUSED(strafelab_scene_launch(s, player, &no_number), "the velocity");
    REFUSED(strafelab_scene_player_camera(s, player, 0, 0, NAN, &camera), "the blend");
    REFUSED(strafelab_scene_sweep(s, &inside_out, 0, &hit), "half size");
    REFUSED(strafelab_scene_ray(s, &high, &no_number, 0, &hit), "the ray's end");
}

static void wrong_bodies(const Game* game, uint32_t mover) {
    strafelab_scene* const s = game->scene;
    strafelab_state state = {.size = sizeof state};
    strafelab_camera camera = {.size = sizeof camera};
    strafelab_contact contact = {.size = sizeof contact};
    strafelab_event event = {.size = sizeof event};
    strafelab_body info = {.size = sizeof info};
    uint32_t count;
    REFUSED(strafelab_scene_remove(s, 0), "the body 0");
    REFUSED(strafelab_scene_body(s, 99, &info), "the body 99");
    REFUSED(strafelab_scene_set_command(s, mover, &rest), "not a player");
    REFUSED(strafelab_scene_player_state(s, mover, &state), "not a player");
    REFUSED(strafelab_scene_player_camera(s, mover, 0, 0, 1, &camera), "not a player");
    REFUSED(strafelab_scene_teleport(s, mover, &high, 0), "not a player");
    REFUSED(strafelab_scene_launch(s, mover, &high), "not a player");
    REFUSED(strafelab_scene_move_to(s, game->player, &below, 1), "mover");
    REFUSED(strafelab_scene_occupants(s, mover, NULL, 0, &count), "not a trigger");
    REFUSED(strafelab_scene_event_at(s, 1, &event), "past the last");
    REFUSED(strafelab_scene_player_contact(s, game->player, 99, &contact), "past the last");
}

static void bad_bytes(const Game* game) {
    const Game without_mover = game_on_floor();
    size_t length, unchanged = 0;
    unsigned char* bytes = saved_bytes(game->scene, &length);
    REFUSED(strafelab_scene_save(game->scene, bytes, length - 1, &unchanged), "too small");
    CHECK(unchanged == 0);
    REFUSED(strafelab_scene_load(without_mover.scene, bytes, length), "lacks");
    REFUSED(strafelab_scene_load(game->scene, bytes, length - 1), "damaged");
    REFUSED(strafelab_scene_load(game->scene, NULL, 0), "saved scene");
    free(bytes);
    end_game(&without_mover);
}

void test_scene_mistakes(void) {
    const Game game = game_on_floor();
    const strafelab_box around = {{-1, 0, -1}, {1, 1, 1}};
    uint32_t mover;
    MUST(strafelab_scene_add_mover(game.scene, game.world, &below, &mover));
    MUST(strafelab_scene_add_trigger(game.scene, &around, NULL));
    MUST(strafelab_scene_step(game.scene)); /* Now there is an event and a contact. */
    const uint64_t before = hash_of_scene(game.scene);
    null_in_calls(&game, NULL);
    null_in_calls(&game, game.scene);
    mistakes_in_making(&game);
    bad_numbers(&game, mover);
    wrong_bodies(&game, mover);
    bad_bytes(&game);
    CHECK(hash_of_scene(game.scene) == before);
    end_game(&game);
}
