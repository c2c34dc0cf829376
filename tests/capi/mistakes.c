/* Each mistake is an error that changes nothing. */

#include "check.h"

#include <math.h>

static const strafelab_vec3 zero = {0, 0, 0};
static const strafelab_vec3 cube[] = {{1, 1, 1}, {2, 2, 2}};
static const strafelab_command rest = {.size = sizeof rest};
static const strafelab_placement below = {{0, -9, 0}, {0, 1, 0}, 0};

#define NULL_IS_REFUSED(call) REFUSED(strafelab_##call, "is null")

static void null_in_settings(const Rig* rig) {
    strafelab_settings* const s = rig->settings;
    strafelab_settings* made = s;
    strafelab_cvar cvar = {.size = sizeof cvar};
    float number;
    NULL_IS_REFUSED(preset_at(0, NULL));
    NULL_IS_REFUSED(cvar_at(NULL, 0, &cvar));
    NULL_IS_REFUSED(cvar_at(s, 0, NULL));
    NULL_IS_REFUSED(settings_create(NULL, &made));
    CHECK(made == NULL);
    NULL_IS_REFUSED(settings_create("default", NULL));
    NULL_IS_REFUSED(settings_set(NULL, "sv_friction", "1"));
    NULL_IS_REFUSED(settings_set(s, NULL, "1"));
    NULL_IS_REFUSED(settings_set(s, "sv_friction", NULL));
    NULL_IS_REFUSED(settings_get(NULL, "sv_friction", &number));
    NULL_IS_REFUSED(settings_get(s, NULL, &number));
    NULL_IS_REFUSED(settings_get(s, "sv_friction", NULL));
    NULL_IS_REFUSED(settings_load(NULL, "", 0, "a", NULL));
    NULL_IS_REFUSED(settings_load(s, NULL, 1, "a", NULL));
    NULL_IS_REFUSED(settings_load(s, "", 0, NULL, NULL));
    NULL_IS_REFUSED(settings_tick_length(NULL, &number));
    NULL_IS_REFUSED(settings_tick_length(s, NULL));
    strafelab_settings_destroy(NULL);
}

static void null_in_worlds(const Rig* rig) {
    strafelab_world* const w = rig->world;
    strafelab_world* made = w;
    const strafelab_collider collider = {.size = sizeof collider};
    NULL_IS_REFUSED(world_create(NULL, NULL, 1, &made));
    CHECK(made == NULL);
    NULL_IS_REFUSED(world_create(NULL, NULL, 0, NULL));
    NULL_IS_REFUSED(world_load(NULL, NULL, 1, "a", NULL, &made));
    NULL_IS_REFUSED(world_load(NULL, "", 0, NULL, NULL, &made));
    NULL_IS_REFUSED(world_load(NULL, "", 0, "a", NULL, NULL));
    NULL_IS_REFUSED(world_wrap(NULL, NULL, &made));
    NULL_IS_REFUSED(world_wrap(NULL, &collider, &made));
    NULL_IS_REFUSED(world_add_mover(NULL, 1, w, &below));
    NULL_IS_REFUSED(world_add_mover(w, 1, NULL, &below));
    NULL_IS_REFUSED(world_add_mover(w, 1, w, NULL));
    NULL_IS_REFUSED(world_remove_mover(NULL, 1));
    NULL_IS_REFUSED(world_move(NULL, 1, NULL, &below));
    strafelab_world_destroy(NULL);
}

static void null_in_players(Rig* rig) {
    strafelab_settings* const s = rig->settings;
    strafelab_world* const w = rig->world;
    strafelab_player* const p = rig->player;
    strafelab_player* made = p;
    strafelab_contact contact = {.size = sizeof contact};
    strafelab_camera camera = {.size = sizeof camera};
    char bytes[STRAFELAB_SAVE_LIMIT] = "";
    size_t length;
    uint64_t hash;
    NULL_IS_REFUSED(player_create(NULL, s, w, &made));
    CHECK(made == NULL);
    NULL_IS_REFUSED(player_create(&zero, NULL, w, &made));
    NULL_IS_REFUSED(player_create(&zero, s, NULL, &made));
    NULL_IS_REFUSED(player_create(&zero, s, w, NULL));
    NULL_IS_REFUSED(player_step(NULL, &rest, s, w, NULL));
    NULL_IS_REFUSED(player_step(p, NULL, s, w, NULL));
    NULL_IS_REFUSED(player_step(p, &rest, NULL, w, NULL));
    NULL_IS_REFUSED(player_step(p, &rest, s, NULL, NULL));
    NULL_IS_REFUSED(player_state(NULL, &rig->state));
    NULL_IS_REFUSED(player_state(p, NULL));
    NULL_IS_REFUSED(player_ground(NULL, &contact));
    NULL_IS_REFUSED(player_ground(p, NULL));
    NULL_IS_REFUSED(player_contact(NULL, 0, &contact));
    NULL_IS_REFUSED(player_contact(p, 0, NULL));
    NULL_IS_REFUSED(player_camera(NULL, s, 0, 0, 1, &camera));
    NULL_IS_REFUSED(player_camera(p, NULL, 0, 0, 1, &camera));
    NULL_IS_REFUSED(player_camera(p, s, 0, 0, 1, NULL));
    NULL_IS_REFUSED(player_launch(NULL, &zero));
    NULL_IS_REFUSED(player_launch(p, NULL));
    NULL_IS_REFUSED(player_teleport(NULL, &zero, 1, s, w));
    NULL_IS_REFUSED(player_teleport(p, NULL, 1, s, w));
    NULL_IS_REFUSED(player_teleport(p, &zero, 1, NULL, w));
    NULL_IS_REFUSED(player_teleport(p, &zero, 1, s, NULL));
    NULL_IS_REFUSED(player_copy(NULL, p));
    NULL_IS_REFUSED(player_copy(p, NULL));
    NULL_IS_REFUSED(player_save(NULL, bytes, sizeof bytes, &length));
    NULL_IS_REFUSED(player_save(p, NULL, sizeof bytes, &length));
    NULL_IS_REFUSED(player_save(p, bytes, sizeof bytes, NULL));
    NULL_IS_REFUSED(player_load(NULL, bytes, 1));
    NULL_IS_REFUSED(player_load(p, NULL, 1));
    NULL_IS_REFUSED(player_hash(NULL, &hash));
    NULL_IS_REFUSED(player_hash(p, NULL));
    strafelab_player_destroy(NULL);
}

static void shape_is_refused(strafelab_shape shape, const char* words) {
    const strafelab_shape shapes[] = {{.size = sizeof shape, .points = cube, .point_count = 2},
                                      shape};
    strafelab_world* world;
    REFUSED(strafelab_world_create(NULL, shapes, 2, &world), words);
    CHECK(error_has("shape 1: "));
}

#define SHAPE(...) ((strafelab_shape){.size = sizeof(strafelab_shape), __VA_ARGS__})

static void bad_shapes(void) {
    const uint32_t indices[] = {0, 1, 2};
    shape_is_refused((strafelab_shape){.points = cube, .point_count = 2}, "size");
    shape_is_refused(SHAPE(.kind = 3), "kind");
    shape_is_refused(SHAPE(.point_count = 2), "null");
    shape_is_refused(SHAPE(.points = cube, .point_count = 1), "two points");
    shape_is_refused(SHAPE(.kind = STRAFELAB_HULL), "");
    shape_is_refused(SHAPE(.kind = STRAFELAB_HULL, .points = cube, .point_count = 2), "");
    shape_is_refused(SHAPE(.kind = STRAFELAB_MESH, .index_count = 3), "null");
    shape_is_refused(SHAPE(STRAFELAB_MESH, cube, indices, 2, 3), "");
    shape_is_refused(SHAPE(.kind = STRAFELAB_MESH, .contents = STRAFELAB_WATER), "solid");
    shape_is_refused(SHAPE(.contents = STRAFELAB_EMPTY), "contents");
    shape_is_refused(SHAPE(.contents = 5), "contents");
    shape_is_refused(SHAPE(.surface = 8), "surface");
    shape_is_refused(SHAPE(.friction = -1), "friction");
}

static void bad_number(Rig* rig, float bad) {
    strafelab_camera camera = {.size = sizeof camera};
    const strafelab_space space = {.size = sizeof space, .scale = bad};
    strafelab_world* world;
    strafelab_player* player;
    for (int i = 0; i < 4; ++i) {
        const strafelab_command command = {sizeof command,   0,
                                           i == 0 ? bad : 0, i == 1 ? bad : 0,
                                           i == 2 ? bad : 0, i == 3 ? bad : 0};
        REFUSED(strafelab_player_step(rig->player, &command, rig->settings, rig->world, NULL),
                "not finite");
    }
    for (int i = 0; i < 3; ++i) {
        const strafelab_vec3 v = {i == 0 ? bad : 1, i == 1 ? bad : 1, i == 2 ? bad : 1};
        const strafelab_vec3 corners[] = {zero, v};
        const strafelab_placement place = {i == 0 ? v : zero, i == 1 ? v : zero, v.z};
        REFUSED(strafelab_player_create(&v, rig->settings, rig->world, &player), "position");
        REFUSED(strafelab_player_launch(rig->player, &v), "velocity");
        REFUSED(strafelab_player_teleport(rig->player, &v, 1, rig->settings, rig->world),
                "position");
        REFUSED(strafelab_player_camera(rig->player, rig->settings, v.x, v.y, v.z, &camera),
                "finite");
        REFUSED(strafelab_world_add_mover(rig->world, 1, rig->world, &place), "placement");
        shape_is_refused(SHAPE(.points = corners, .point_count = 2), "a point");
    }
    shape_is_refused(SHAPE(.friction = bad), "friction");
    REFUSED(strafelab_world_create(&space, NULL, 0, &world), "scale");
}

static void bad_names_and_numbers(Rig* rig) {
    const strafelab_space space = {.size = sizeof space, .axes = 3};
    const strafelab_command command = {.size = sizeof command, .held = 8};
    const strafelab_command dizzy = {.size = sizeof dizzy, .yaw = 1e30F};
    const char text[] = "sv_friction 9\nsv_gravity nan\n";
    strafelab_preset preset = {.size = sizeof preset};
    strafelab_cvar cvar = {.size = sizeof cvar};
    strafelab_contact contact = {.size = sizeof contact};
    strafelab_settings* settings;
    strafelab_world* world;
    float friction;
    REFUSED(strafelab_settings_create("quack", &settings), "quack");
    REFUSED(strafelab_settings_set(rig->settings, "sv_fiction", "1"), "sv_friction");
    REFUSED(strafelab_settings_set(rig->settings, "sv_friction", "nan"), "sv_friction");
    REFUSED(strafelab_settings_load(rig->settings, text, sizeof text - 1, "a.cfg", NULL),
            "a.cfg:2");
    MUST(strafelab_settings_get(rig->settings, "sv_friction", &friction));
    CHECK(friction == 4);
    REFUSED(strafelab_preset_at(strafelab_preset_count(), &preset), "past");
    REFUSED(strafelab_cvar_at(rig->settings, strafelab_cvar_count(), &cvar), "past");
    REFUSED(strafelab_player_contact(rig->player, rig->state.contact_count, &contact), "past");
    REFUSED(strafelab_world_create(&space, NULL, 0, &world), "axes");
    REFUSED(strafelab_player_step(rig->player, &dizzy, rig->settings, rig->world, NULL), "large");
    REFUSED(strafelab_player_step(rig->player, &command, rig->settings, rig->world, NULL), "key");
    REFUSED(strafelab_player_teleport(rig->player, &zero, NAN, rig->settings, rig->world), "reach");

    REFUSED(strafelab_world_add_mover(rig->world, 0, rig->world, &below), "must not be 0");
    REFUSED(strafelab_world_move(rig->world, 7, NULL, &below), "no mover has the body 7");
    world = floor_with(STRAFELAB_Y_UP_RIGHT_HANDED, NULL);
    MUST(strafelab_world_add_mover(world, 7, rig->world, &below));
    REFUSED(strafelab_world_add_mover(world, 7, rig->world, &below), "another mover");
    REFUSED(strafelab_world_add_mover(rig->world, 7, world, &below), "movers of its own");
    NULL_IS_REFUSED(world_move(world, 7, &below, NULL));
    strafelab_world_destroy(world);
}

static void damaged_saves(const Rig* rig) {
    unsigned char bytes[STRAFELAB_SAVE_LIMIT];
    size_t length;
    MUST(strafelab_player_save(rig->player, bytes, sizeof bytes, &length));
    REFUSED(strafelab_player_save(rig->player, bytes, length - 1, &length), "too small");
    for (size_t bit = 0; bit < 8 * length; ++bit) {
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
        REFUSED(strafelab_player_load(rig->player, bytes, length), "saved player");
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
        REFUSED(strafelab_player_load(rig->player, bytes, bit / 8), "saved player");
    }
}

typedef struct Liar {
    int honest_answers;
    int32_t result;
    strafelab_hit hit;
} Liar;

static int32_t lie(void* user, const strafelab_sweep* sweep, strafelab_hit* hit) {
    Liar* liar = user;
    (void)sweep;
    if (liar->honest_answers-- > 0) {
        return 0;
    }
    *hit = liar->hit;
    return liar->result;
}

static void bad_answers(const Rig* rig) {
    Liar liars[] = {{1, 5, {.fraction = 1}},
                    {1, 0, {.fraction = NAN}},
                    {1, 0, {.fraction = 0.5F}},
                    {1, 0, {.fraction = 0.5F, .normal = {0, NAN, 1}}},
                    {1, 0, {.fraction = 0.5F, .normal = {0, 0, 1}, .friction = NAN}}};
    for (size_t i = 0; i < sizeof liars / sizeof *liars; ++i) {
        const strafelab_collider collider = {sizeof collider, &liars[i], lie, NULL};
        strafelab_world* world;
        MUST(strafelab_world_wrap(NULL, &collider, &world));
        CHECK(strafelab_player_step(rig->player, &rest, rig->settings, world, NULL) ==
              (i == 0 ? STRAFELAB_FAILED : STRAFELAB_BAD_INPUT));
        strafelab_world_destroy(world);
    }
}

/* The wildest numbers that are let in leave a player who can be saved and loaded. */
static void extremes_are_played(const char* preset) {
    const float numbers[] = {0, 1e-40F, -3, 40, 3000, -250000, 250000};
    const float angles[] = {0, 37, 4e8F, -4e8F};
    uint32_t dice = 1;
    Rig rig = rig_in(floor_with(STRAFELAB_Y_UP_RIGHT_HANDED, NULL));
    strafelab_settings_destroy(rig.settings);
    MUST(strafelab_settings_create(preset, &rig.settings));
    MUST(strafelab_world_add_mover(rig.world, 1, rig.world, &below));
    for (int round = 0; round < 60; ++round) {
        float n[9];
        for (int i = 0; i < 9; ++i) {
            dice = dice * 1664525U + 1013904223U;
            n[i] = i < 6 ? numbers[(dice >> 16) % 7] : angles[(dice >> 16) % 4];
        }
        const strafelab_vec3 away = {n[0], n[1], n[2]};
        const strafelab_placement place = {round % 2 ? away : zero, {n[3], n[4], n[5]}, n[6]};
        unsigned char bytes[STRAFELAB_SAVE_LIMIT];
        size_t length;
        CHECK(strafelab_player_teleport(rig.player, round % 3 ? &zero : &away, INFINITY,
                                        rig.settings, rig.world) != STRAFELAB_BAD_INPUT);
        MUST(strafelab_player_launch(rig.player, round % 4 ? &zero : &place.axis));
        play(&rig, 1, rest);
        MUST(strafelab_world_move(rig.world, 1, NULL, &place));
        play(&rig, 1, (strafelab_command){.forward = n[0], .pitch = n[7], .yaw = n[8]});
        MUST(strafelab_world_move(rig.world, 1, NULL, &place));
        MUST(strafelab_player_save(rig.player, bytes, sizeof bytes, &length));
        CHECK(strafelab_player_load(rig.player, bytes, length) == STRAFELAB_OK);
    }
    put_away(&rig);
}

/* As a program that was built with a later header has them. */
static void structs_may_grow(Rig* rig) {
    struct {
        strafelab_shape known;
        uint64_t added;
    } shapes[2] = {{{.size = sizeof *shapes, .points = cube, .point_count = 2}, 0}};
    struct {
        strafelab_state known;
        uint32_t added;
    } state = {{.size = sizeof state}, 77};
    strafelab_world* world;
    shapes[1] = shapes[0];
    MUST(strafelab_world_create(NULL, &shapes->known, 2, &world));
    strafelab_world_destroy(world);
    shapes[1].added = 1;
    REFUSED(strafelab_world_create(NULL, &shapes->known, 2, &world), "later release");
    MUST(strafelab_player_state(rig->player, &state.known));
    CHECK(state.known.on_ground && state.known.size == sizeof state && state.added == 77);
    state.known.size = 0;
    REFUSED(strafelab_player_step(rig->player, &rest, rig->settings, rig->world, &state.known),
            "size");

    /* Programs that were built with the first header give these for good. */
    CHECK(sizeof(strafelab_space) == 12 && sizeof(strafelab_command) == 24);
    CHECK(sizeof(strafelab_state) == 68 && sizeof(strafelab_contact) == 28);
    CHECK(sizeof(strafelab_camera) == 60 && sizeof(strafelab_shape) == 32 + 2 * sizeof(void*));
}

void test_mistakes(void) {
    Rig rig = rig_in(floor_with(STRAFELAB_Y_UP_RIGHT_HANDED, NULL));
    play(&rig, 20, (strafelab_command){.forward = 1});
    const uint64_t before = hash_in(&rig);
    null_in_settings(&rig);
    null_in_worlds(&rig);
    null_in_players(&rig);
    bad_shapes();
    bad_number(&rig, NAN);
    bad_number(&rig, INFINITY);
    bad_number(&rig, -INFINITY);
    bad_names_and_numbers(&rig);
    damaged_saves(&rig);
    bad_answers(&rig);
    structs_may_grow(&rig);
    CHECK(hash_in(&rig) == before);
    put_away(&rig);

    for (uint32_t i = 0; i < strafelab_preset_count(); ++i) {
        strafelab_preset preset = {.size = sizeof preset};
        MUST(strafelab_preset_at(i, &preset));
        extremes_are_played(preset.name);
    }
}
