/* The library in plain C99, for any language or engine. Link with the shared library.
 *
 * - A function that can fail returns a `strafelab_status`. If it fails, `strafelab_error` says why,
 *   a handle that it was to make is NULL, and nothing else has changed.
 * - A struct that starts with `size` may grow. Set that to its `sizeof`, also for one that the
 *   library fills in, and leave at zero all that you do not mean to set.
 * - Later releases may add statuses, bits and other values, so allow for ones that you do not know.
 * - Each `destroy` takes NULL too.
 * - Text is UTF-8. Nothing that you pass by pointer is kept, except a collider's `user`.
 * - Threads may share whatever they pass as `const`, except a scene. */

#ifndef STRAFELAB_H
#define STRAFELAB_H

#include <stddef.h>
#include <stdint.h>

#ifndef STRAFELAB_API
#define STRAFELAB_API
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

typedef int32_t strafelab_status;
enum {
    STRAFELAB_OK = 0,
    STRAFELAB_BAD_INPUT = 1, /* NULL, NaN, a value out of range, or damaged bytes or text. */
    STRAFELAB_NO_ROOM = 2,   /* A teleport found no free spot. */
    STRAFELAB_NO_MEMORY = 3,
    STRAFELAB_FAILED = 4,   /* Anything else, such as a collider that gave up. */
    STRAFELAB_NO_TARGET = 5 /* The map has nothing of that name to fire, or nothing to shoot. */
};

/* The library's release: 10000 * major + 100 * minor + patch. */
STRAFELAB_API uint32_t strafelab_version(void);

/* One line on this thread's last failure. It holds until the next one. */
STRAFELAB_API const char* strafelab_error(void);

/* ---- Your axes and lengths ---- */

/* Angles are degrees. With y up they are those of your engine's camera, turned by yaw about y,
 * then by pitch about x, then by roll about z. */
enum {
    /* Our own. Yaw 0 faces +x and 90 faces +y. Positive pitch looks down. */
    STRAFELAB_Z_UP = 0,
    /* three.js and Godot. Yaw 0 faces -z and 90 faces -x. Positive pitch looks up. */
    STRAFELAB_Y_UP_RIGHT_HANDED = 1,
    /* Unity. Yaw 0 faces +z and 90 faces +x. Positive pitch looks down. */
    STRAFELAB_Y_UP_LEFT_HANDED = 2
};

/* Every length, speed and angle below is in the space of its world, player or scene. Cvars alone
 * are in the library's units, of about an inch. A NULL space is z up, in those units. */
typedef struct strafelab_space {
    uint32_t size;
    uint32_t axes;
    float scale; /* Your length of one unit. 0 stands for 1 with z up, and for 0.0254 with y up. */
} strafelab_space;

typedef struct strafelab_vec3 {
    float x, y, z;
} strafelab_vec3;

/* ---- Settings: a preset and its cvars ---- */

typedef struct strafelab_settings strafelab_settings;

/* The texts in these two last as long as the library is loaded. */
typedef struct strafelab_preset {
    uint32_t size;
    const char* name;
    const char* feel; /* One sentence. */
    const char* group;
} strafelab_preset;

typedef struct strafelab_cvar {
    uint32_t size;
    const char* name;
    const char* group;
    const char* unit;
    const char* help;
    const char* choices; /* Names for the values 0, 1, 2 and so on, with spaces between; or "". */
    float value, min, max;
    uint32_t is_whole; /* A switch, a count or a choice. */
    uint32_t is_read;  /* 0 if the model of these settings ignores it. */
} strafelab_cvar;

/* An index is below its count. Later releases may change the order. */
STRAFELAB_API uint32_t strafelab_preset_count(void);
STRAFELAB_API strafelab_status strafelab_preset_at(uint32_t index, strafelab_preset* preset);
STRAFELAB_API uint32_t strafelab_cvar_count(void);
STRAFELAB_API strafelab_status strafelab_cvar_at(const strafelab_settings* settings, uint32_t index,
                                                 strafelab_cvar* cvar);

/* From a preset, such as "default" or "quakeworld". */
STRAFELAB_API strafelab_status strafelab_settings_create(const char* preset,
                                                         strafelab_settings** settings);
STRAFELAB_API void strafelab_settings_destroy(strafelab_settings* settings);

/* One cvar. Its lengths are always in units. */
STRAFELAB_API strafelab_status strafelab_settings_set(strafelab_settings* settings,
                                                      const char* name, const char* value);
STRAFELAB_API strafelab_status strafelab_settings_get(const strafelab_settings* settings,
                                                      const char* name, float* value);

/* Applies .cfg or JSON text, such as the lab exports. `name` is for messages. Unless `warnings` is
 * NULL, it gets a line for each thing skipped, which the settings hold until their next load. */
STRAFELAB_API strafelab_status strafelab_settings_load(strafelab_settings* settings,
                                                       const char* text, size_t length,
                                                       const char* name, const char** warnings);

/* The time that one step covers. */
STRAFELAB_API strafelab_status strafelab_settings_tick_length(const strafelab_settings* settings,
                                                              float* seconds);

/* ---- A world: what stands still, and movers ---- */

typedef struct strafelab_world strafelab_world;

/* Kinds of shape. */
enum {
    STRAFELAB_BOX = 0,  /* Along the axes, between two opposite corners. */
    STRAFELAB_HULL = 1, /* The convex hull of the points. */
    STRAFELAB_MESH = 2  /* Triangles, solid from both sides. Closed ones have an inside. */
};

/* Contents. */
enum {
    STRAFELAB_SOLID = 0,
    STRAFELAB_EMPTY = 1,
    STRAFELAB_WATER = 2,
    STRAFELAB_SLIME = 3,
    STRAFELAB_LAVA = 4
};

/* The bits of a surface. Its `friction` is a factor on the player's, up to 100. Where you give
 * one, 0 stands for 1 unless the surface is frictionless. */
enum {
    STRAFELAB_SLICK = 1,       /* As a floor: no friction, weak keys, and slopes pull. */
    STRAFELAB_LADDER = 2,      /* As a wall, it can be climbed. */
    STRAFELAB_FRICTIONLESS = 4 /* A friction of 0. */
};

/* It must lie within 131072 units of the origin. */
typedef struct strafelab_shape {
    uint32_t size;
    uint32_t kind;
    const strafelab_vec3* points;
    const uint32_t* indices; /* Of a mesh: three to a triangle. */
    uint32_t point_count;
    uint32_t index_count;
    uint32_t contents; /* Solid, or for a box or a hull a liquid. */
    uint32_t body;     /* A number of your choosing, which comes back in contacts. */
    uint32_t surface;
    float friction;
} strafelab_shape;

/* The shapes are copied, and never change. */
STRAFELAB_API strafelab_status strafelab_world_create(const strafelab_space* space,
                                                      const strafelab_shape* shapes, uint32_t count,
                                                      strafelab_world** world);
STRAFELAB_API void strafelab_world_destroy(strafelab_world* world);

typedef struct strafelab_map {
    uint32_t size;
    strafelab_vec3 start; /* For a player's feet. */
    float start_yaw;
    const char* warnings; /* A line for each thing skipped. The world or scene holds them. */
} strafelab_map;

/* The still part of a map, from the bytes of a .map or a .bsp. `name` is for messages. `map` may be
 * NULL. */
STRAFELAB_API strafelab_status strafelab_world_load(const strafelab_space* space, const void* bytes,
                                                    size_t length, const char* name,
                                                    strafelab_map* map, strafelab_world** world);

/* How far can this box, which lies along the axes, move in a straight line? */
typedef struct strafelab_sweep {
    uint32_t size;
    strafelab_vec3 from, to;  /* Of its middle. They are equal if only `starts_solid` is wanted. */
    strafelab_vec3 half_size; /* Down to zero. */
} strafelab_sweep;

/* The answer comes to you filled in as "all the way". */
typedef struct strafelab_hit {
    uint32_t size;
    float fraction;        /* Of the way, when it first touches a surface that it moves into. */
    strafelab_vec3 normal; /* Of that surface. The library keeps its own gap from it. */
    uint32_t starts_solid; /* It overlaps an obstacle at `from`, */
    uint32_t all_solid;    /* and the same one at `to`. */
    uint32_t body;
    uint32_t surface;
    float friction;
} strafelab_hit;

/* Your engine's collision. A callback returns 0, or anything else to fail the call that it serves.
 * It must not throw or jump out, nor change what that call was given. */
typedef struct strafelab_collider {
    uint32_t size;
    void* user;
    int32_t (*sweep)(void* user, const strafelab_sweep* sweep, strafelab_hit* hit);
    /* What is at a point; it comes filled in as empty. Without liquids, this may be NULL. */
    int32_t (*contents)(void* user, const strafelab_vec3* point, uint32_t* contents);
} strafelab_collider;

/* A world that asks your collider. `user` must outlive it, and any mover that has its shape. */
STRAFELAB_API strafelab_status strafelab_world_wrap(const strafelab_space* space,
                                                    const strafelab_collider* collider,
                                                    strafelab_world** world);

/* A shape is turned about its own origin, and then moved. The turn is left-handed only in a
 * left-handed space. */
typedef struct strafelab_placement {
    strafelab_vec3 position;
    strafelab_vec3 axis; /* Of any length; zero is no turn. */
    float degrees;
} strafelab_placement;

/* Adds a lift, a door or a turntable, which carries and pushes players. `body` is not 0 and is its
 * alone. It has the shape of another world, without movers, which may then be destroyed. */
STRAFELAB_API strafelab_status strafelab_world_add_mover(strafelab_world* world, uint32_t body,
                                                         const strafelab_world* shape,
                                                         const strafelab_placement* placement);
STRAFELAB_API strafelab_status strafelab_world_remove_mover(strafelab_world* world, uint32_t body);

/* Says where a mover goes in the next tick. Call it before every tick, also when it stands still.
 * `from` is NULL for the last `to`; give it to rewind, or to jump there without pushing anybody. */
STRAFELAB_API strafelab_status strafelab_world_move(strafelab_world* world, uint32_t body,
                                                    const strafelab_placement* from,
                                                    const strafelab_placement* to);

/* ---- A player, with their camera ---- */

typedef struct strafelab_player strafelab_player;

/* The bits of `held`. */
enum { STRAFELAB_JUMP = 1, STRAFELAB_CROUCH = 2, STRAFELAB_SPRINT = 4 };

typedef struct strafelab_command {
    uint32_t size;
    uint32_t held;
    float forward, side; /* Clamped from -1 to 1. A side of 1 is right. */
    float pitch, yaw;
} strafelab_command;

/* The bits of `events`. */
enum {
    STRAFELAB_JUMPED = 1,
    STRAFELAB_LANDED = 2,
    STRAFELAB_HIT_WALL = 4, /* Leaning on one or sliding along it is no hit. */
    STRAFELAB_BOUNCED = 8,
    STRAFELAB_ENTERED_WATER = 16,
    STRAFELAB_LEFT_WATER = 32,
    STRAFELAB_SQUEEZED = 64 /* The world has closed in on the player. */
};

typedef struct strafelab_state {
    uint32_t size;
    strafelab_vec3 feet;
    strafelab_vec3 velocity; /* Per second. On a mover, it is relative to that. */
    uint32_t on_ground;
    uint32_t crouched;
    uint32_t water_level; /* 0 dry, 1 feet wet, 2 swimming, 3 eyes under. */

    /* The rest is of the last tick, and is zero after a teleport or a load. */
    uint32_t events;
    float landing_speed;
    float impact_speed;
    float step_height;    /* Negative for a step down. */
    float turned;         /* How far a mover has turned underfoot. Add it to the yaw. */
    uint32_t squeezed_by; /* The body of a mover that was held back, or 0. */
    uint32_t contact_count;
} strafelab_state;

typedef struct strafelab_contact {
    uint32_t size;
    strafelab_vec3 normal; /* A unit vector, toward the player. */
    uint32_t body;
    uint32_t surface;
    float friction;
} strafelab_contact;

typedef struct strafelab_camera {
    uint32_t size;
    strafelab_vec3 eye;       /* With bob and step smoothing. */
    strafelab_vec3 forward;   /* A unit vector. */
    strafelab_vec3 up;        /* A unit vector, with the lean. */
    float roll;               /* The lean. With z up it tips the head right; with y up, left. */
    float bob;                /* How far the bob has raised the eye. */
    strafelab_vec3 gun_shift; /* From the gun's resting place. */
} strafelab_camera;

/* At rest at `feet`, or at the nearest free spot. The player keeps this world's space for good. */
STRAFELAB_API strafelab_status strafelab_player_create(const strafelab_vec3* feet,
                                                       const strafelab_settings* settings,
                                                       const strafelab_world* world,
                                                       strafelab_player** player);
STRAFELAB_API void strafelab_player_destroy(strafelab_player* player);

/* Plays one tick, and allocates nothing. `state` may be NULL. */
STRAFELAB_API strafelab_status strafelab_player_step(strafelab_player* player,
                                                     const strafelab_command* command,
                                                     const strafelab_settings* settings,
                                                     const strafelab_world* world,
                                                     strafelab_state* state);
STRAFELAB_API strafelab_status strafelab_player_state(const strafelab_player* player,
                                                      strafelab_state* state);

/* What the player stood on after the last tick. In the air the normal is zero. */
STRAFELAB_API strafelab_status strafelab_player_ground(const strafelab_player* player,
                                                       strafelab_contact* contact);

/* One of the `contact_count` surfaces that the last tick met, earliest first. */
STRAFELAB_API strafelab_status strafelab_player_contact(const strafelab_player* player,
                                                        uint32_t index, strafelab_contact* contact);

/* Call it every frame with the newest angles. `blend` goes from 0, where the last tick began, to 1,
 * where it ended. */
STRAFELAB_API strafelab_status strafelab_player_camera(const strafelab_player* player,
                                                       const strafelab_settings* settings,
                                                       float pitch, float yaw, float blend,
                                                       strafelab_camera* camera);

/* Sets a velocity that neither the ground nor a ladder takes away. */
STRAFELAB_API strafelab_status strafelab_player_launch(strafelab_player* player,
                                                       const strafelab_vec3* velocity);

/* To `feet`, or to the nearest free spot within `reach`; with none, STRAFELAB_NO_ROOM. Velocity,
 * crouch and held keys stay. */
STRAFELAB_API strafelab_status strafelab_player_teleport(strafelab_player* player,
                                                         const strafelab_vec3* feet, float reach,
                                                         const strafelab_settings* settings,
                                                         const strafelab_world* world);

/* Makes one player the same as another, camera and all, to rewind. It allocates nothing. */
STRAFELAB_API strafelab_status strafelab_player_copy(strafelab_player* player,
                                                     const strafelab_player* from);

/* All but the camera, as checked bytes that are the same on every platform and in every space, and
 * that later releases load. A `capacity` of STRAFELAB_SAVE_LIMIT is enough. */
enum { STRAFELAB_SAVE_LIMIT = 256 };
STRAFELAB_API strafelab_status strafelab_player_save(const strafelab_player* player, void* bytes,
                                                     size_t capacity, size_t* length);
STRAFELAB_API strafelab_status strafelab_player_load(strafelab_player* player, const void* bytes,
                                                     size_t length);

/* Of what is saved, to compare players over a network. Compare it only within one release. */
STRAFELAB_API strafelab_status strafelab_player_hash(const strafelab_player* player,
                                                     uint64_t* hash);

/* ---- A scene: a whole game of players, crates, movers and triggers ---- */

/* It is for one thread at a time, also where it is `const`. A number names each of its bodies, and
 * 0 is none. Those that you add get numbers from 2^30 up, so keep your shapes' numbers below that.
 * The texts that a scene gives last until it is destroyed. */
typedef struct strafelab_scene strafelab_scene;

/* A scene in the world's space, with its shapes and a copy of the settings. The world has no movers
 * or callbacks, and may then be destroyed. */
STRAFELAB_API strafelab_status strafelab_scene_create(const strafelab_world* world,
                                                      const strafelab_settings* settings,
                                                      strafelab_scene** scene);

/* A map with its doors, lifts, triggers, teleporters, crates and clock running, and no player yet.
 * The file may be in an archive: "pak0.pk3/maps/a.bsp". `map` may be NULL. */
STRAFELAB_API strafelab_status strafelab_scene_open(const strafelab_space* space, const char* file,
                                                    const strafelab_settings* settings,
                                                    strafelab_map* map, strafelab_scene** scene);

/* The same from the bytes of a .map or a .bsp. `name` is for messages. */
STRAFELAB_API strafelab_status strafelab_scene_open_bytes(
    const strafelab_space* space, const void* bytes, size_t length, const char* name,
    const strafelab_settings* settings, strafelab_map* map, strafelab_scene** scene);

/* A new scene with the same space and state. The two share their shapes, and are independent. */
STRAFELAB_API strafelab_status strafelab_scene_clone(const strafelab_scene* from,
                                                     strafelab_scene** scene);
STRAFELAB_API void strafelab_scene_destroy(strafelab_scene* scene);

/* These copy the settings in and out. They are for all the players, and are part of the state. */
STRAFELAB_API strafelab_status strafelab_scene_set_settings(strafelab_scene* scene,
                                                            const strafelab_settings* settings);
STRAFELAB_API strafelab_status strafelab_scene_get_settings(const strafelab_scene* scene,
                                                            strafelab_settings* settings);

/* Along the axes. The library gives the least corner first, and takes any two opposite ones. */
typedef struct strafelab_box {
    strafelab_vec3 min, max;
} strafelab_box;

/* The bits of a crate's `flags`. */
enum {
    STRAFELAB_CRATE_UNPUSHABLE = 1,  /* A push speed of 0. */
    STRAFELAB_CRATE_FRICTIONLESS = 2 /* A friction of 0. */
};

/* A box that falls, stacks, slides and can be pushed. */
typedef struct strafelab_crate {
    uint32_t size;
    strafelab_box box; /* There must be room for it. */
    float push_speed;  /* At which players push it. 0 stands for 100 units a second. */
    float friction;    /* Sliding, it slows down by this times gravity. 0 stands for 1. */
    uint32_t flags;
} strafelab_crate;

/* Each of these four gives the new body's number, unless `body` is NULL. */

/* At `feet`, or at the nearest free spot. Two players collide unless `collides` is 0 for either. */
STRAFELAB_API strafelab_status strafelab_scene_add_player(strafelab_scene* scene,
                                                          const strafelab_vec3* feet,
                                                          uint32_t collides, uint32_t* body);
STRAFELAB_API strafelab_status strafelab_scene_add_crate(strafelab_scene* scene,
                                                         const strafelab_crate* crate,
                                                         uint32_t* body);
/* It has the shape of a world without movers or callbacks, which may then be destroyed. */
STRAFELAB_API strafelab_status strafelab_scene_add_mover(strafelab_scene* scene,
                                                         const strafelab_world* shape,
                                                         const strafelab_placement* placement,
                                                         uint32_t* body);
/* It stops nothing, and reports the players and crates that enter and leave it. */
STRAFELAB_API strafelab_status strafelab_scene_add_trigger(strafelab_scene* scene,
                                                           const strafelab_box* box,
                                                           uint32_t* body);

/* Removes a body that you added. */
STRAFELAB_API strafelab_status strafelab_scene_remove(strafelab_scene* scene, uint32_t body);

/* What the player asks for, in every tick until you set another. */
STRAFELAB_API strafelab_status strafelab_scene_set_command(strafelab_scene* scene, uint32_t player,
                                                           const strafelab_command* command);
STRAFELAB_API strafelab_status strafelab_scene_get_command(const strafelab_scene* scene,
                                                           uint32_t player,
                                                           strafelab_command* command);

/* Sends a mover to `goal` at a speed above 0; with INFINITY, within one tick. Any turn is made in
 * the first tick. While a player or a crate cannot give way, it waits. */
STRAFELAB_API strafelab_status strafelab_scene_move_to(strafelab_scene* scene, uint32_t mover,
                                                       const strafelab_placement* goal,
                                                       float speed);

/* Puts a player's feet, or the middle of a crate or a trigger, at `position`. A player or a crate
 * keeps its velocity, and goes to the nearest free spot within `reach`; with none,
 * STRAFELAB_NO_ROOM. */
STRAFELAB_API strafelab_status strafelab_scene_teleport(strafelab_scene* scene, uint32_t body,
                                                        const strafelab_vec3* position,
                                                        float reach);

/* Sets a player's or crate's velocity. The ground or a ladder does not take it away. */
STRAFELAB_API strafelab_status strafelab_scene_launch(strafelab_scene* scene, uint32_t body,
                                                      const strafelab_vec3* velocity);

/* In the next tick, uses the map's entities of that `targetname`, or shoots one of its bodies, for
 * `player`; 0 is the first player. With nothing to use or shoot, STRAFELAB_NO_TARGET. */
STRAFELAB_API strafelab_status strafelab_scene_fire(strafelab_scene* scene, const char* name,
                                                    uint32_t player);
STRAFELAB_API strafelab_status strafelab_scene_shoot(strafelab_scene* scene, uint32_t body,
                                                     uint32_t player);

/* Plays one tick. It allocates nothing, unless triggers report more than 64 events and 4 for each
 * body. */
STRAFELAB_API strafelab_status strafelab_scene_step(strafelab_scene* scene);

/* Kinds of event. */
enum {
    STRAFELAB_EVENT_ENTERED = 0,       /* `body` has entered the trigger `other`. */
    STRAFELAB_EVENT_LEFT = 1,          /* `body` has left it, or one of the two has been removed. */
    STRAFELAB_EVENT_BLOCKED = 2,       /* `body` has kept the mover `other` from moving. */
    STRAFELAB_EVENT_FIRED = 3,         /* The map's body `other`, or 0, has fired at `text`. */
    STRAFELAB_EVENT_MESSAGE = 4,       /* The map shows `text` to the player. */
    STRAFELAB_EVENT_TELEPORTED = 5,    /* The map has moved the player, to face the yaw `value`. */
    STRAFELAB_EVENT_CLOCK_STARTED = 6, /* The player's lap has begun. */
    STRAFELAB_EVENT_CHECKPOINT = 7, /* The player has passed a checkpoint, after `value` seconds. */
    STRAFELAB_EVENT_FINISHED = 8    /* The same for a finish or an exit. */
};

typedef struct strafelab_event {
    uint32_t size;
    uint32_t kind;
    uint32_t body; /* The player or crate that it happened to, or that caused it; else 0. */
    uint32_t other;
    float value;
    const char* text; /* Never NULL. */
} strafelab_event;

/* What happened in the last tick. An index is below the count. Once you have the count, the list
 * holds until the next step, copy or load, so you may remove bodies as you go through it. */
STRAFELAB_API strafelab_status strafelab_scene_event_count(const strafelab_scene* scene,
                                                           uint32_t* count);
STRAFELAB_API strafelab_status strafelab_scene_event_at(const strafelab_scene* scene,
                                                        uint32_t index, strafelab_event* event);

/* As the `strafelab_player` calls of these names, except that a teleport does not clear what the
 * last tick did. */
STRAFELAB_API strafelab_status strafelab_scene_player_state(const strafelab_scene* scene,
                                                            uint32_t player,
                                                            strafelab_state* state);
STRAFELAB_API strafelab_status strafelab_scene_player_ground(const strafelab_scene* scene,
                                                             uint32_t player,
                                                             strafelab_contact* contact);
STRAFELAB_API strafelab_status strafelab_scene_player_contact(const strafelab_scene* scene,
                                                              uint32_t player, uint32_t index,
                                                              strafelab_contact* contact);
STRAFELAB_API strafelab_status strafelab_scene_player_camera(const strafelab_scene* scene,
                                                             uint32_t player, float pitch,
                                                             float yaw, float blend,
                                                             strafelab_camera* camera);

/* What the player's lap clock shows. */
STRAFELAB_API strafelab_status strafelab_scene_lap_time(const strafelab_scene* scene,
                                                        uint32_t player, double* seconds);

/* Kinds of body. */
enum {
    STRAFELAB_BODY_PLAYER = 0,
    STRAFELAB_BODY_CRATE = 1,
    STRAFELAB_BODY_MOVER = 2,
    STRAFELAB_BODY_TRIGGER = 3
};

typedef struct strafelab_body {
    uint32_t size;
    uint32_t kind;
    /* A player's feet; the middle of a crate, or of a trigger that you added; a mover's placement.
     * For a map's other bodies, how they have moved from where the map draws them. */
    strafelab_placement placement;
    strafelab_box bounds;
    strafelab_vec3 velocity; /* For a player or a crate, relative to what they stand on. */
    uint32_t is_present;     /* A map's wall may vanish, and its trigger or key be used up. */
    const char* classname;   /* Of a map's body, or "". */
    const char* name;        /* Its `targetname`, or "". */
} strafelab_body;

STRAFELAB_API strafelab_status strafelab_scene_body(const strafelab_scene* scene, uint32_t body,
                                                    strafelab_body* info);

/* Each of these three gives the `count` of a whole list, and as much of the list as fits in
 * `capacity`. If that is 0, `bodies` may be NULL. */

/* The map's bodies, and then yours. */
STRAFELAB_API strafelab_status strafelab_scene_bodies(const strafelab_scene* scene,
                                                      uint32_t* bodies, uint32_t capacity,
                                                      uint32_t* count);
/* The bodies that overlap a box, triggers included. For what stands still, use a sweep. */
STRAFELAB_API strafelab_status strafelab_scene_overlaps(const strafelab_scene* scene,
                                                        const strafelab_box* box, uint32_t* bodies,
                                                        uint32_t capacity, uint32_t* count);
/* The players and crates that are in a trigger. */
STRAFELAB_API strafelab_status strafelab_scene_occupants(const strafelab_scene* scene,
                                                         uint32_t trigger, uint32_t* bodies,
                                                         uint32_t capacity, uint32_t* count);

/* Against all that is solid, except the body `ignored`, which may be 0. The hit's fraction stops up
 * to 1/8 unit short of the surface. A ray is a sweep of a point that passes through clip brushes.
 */
STRAFELAB_API strafelab_status strafelab_scene_sweep(const strafelab_scene* scene,
                                                     const strafelab_sweep* sweep, uint32_t ignored,
                                                     strafelab_hit* hit);
STRAFELAB_API strafelab_status strafelab_scene_ray(const strafelab_scene* scene,
                                                   const strafelab_vec3* from,
                                                   const strafelab_vec3* to, uint32_t ignored,
                                                   strafelab_hit* hit);

/* What is at a point. Clip brushes count as empty, and sky as solid. */
STRAFELAB_API strafelab_status strafelab_scene_contents(const strafelab_scene* scene,
                                                        const strafelab_vec3* point,
                                                        uint32_t* contents);

/* Makes one scene the same as another, cameras and all, to rewind. It keeps its own space. If it
 * has had the same bodies, this allocates nothing. */
STRAFELAB_API strafelab_status strafelab_scene_copy(strafelab_scene* scene,
                                                    const strafelab_scene* from);

/* All but the cameras and the shapes, as checked bytes that are the same on every platform and in
 * every space, and that later releases load. With NULL for `bytes`, it only gives the length. */
STRAFELAB_API strafelab_status strafelab_scene_save(const strafelab_scene* scene, void* bytes,
                                                    size_t capacity, size_t* length);
/* The scene must be of the same map or world, and have the saved movers under the same numbers.
 * Its other bodies are replaced. */
STRAFELAB_API strafelab_status strafelab_scene_load(strafelab_scene* scene, const void* bytes,
                                                    size_t length);

/* Of what is saved. It allocates nothing. Compare it only within one release. */
STRAFELAB_API strafelab_status strafelab_scene_hash(const strafelab_scene* scene, uint64_t* hash);

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */
#ifdef __cplusplus
}
#endif

#endif
