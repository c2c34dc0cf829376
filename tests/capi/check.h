#ifndef CHECK_H
#define CHECK_H

#include "scene.h"

#define CHECK(holds) check((holds) != 0, #holds, __FILE__, __LINE__)
#define NEAR(found, wanted, margin)                                                                \
    CHECK((found) > (wanted) - (margin) && (found) < (wanted) + (margin))

/* The call is bad input, and the message has these words. */
#define REFUSED(call, words) CHECK((call) == STRAFELAB_BAD_INPUT && error_has(words))

void check(int holds, const char* text, const char* file, int line);
int error_has(const char* words);

/* A player of the default preset at the origin, in metres with y up. */
typedef struct Rig {
    strafelab_settings* settings;
    strafelab_world* world;
    strafelab_player* player;
    strafelab_state state;
} Rig;

/* A floor, whose body is 3, and one more shape unless that is NULL. */
strafelab_world* floor_with(uint32_t axes, const strafelab_shape* shape);
Rig rig_in(strafelab_world* world);
void put_away(Rig* rig);

/* Returns all the events. */
uint32_t play(Rig* rig, int ticks, strafelab_command command);
uint64_t hash_in(const Rig* rig);

/* A scene on that floor, with y up and right-handed, and a player at the origin. */
typedef struct Game {
    strafelab_settings* settings;
    strafelab_world* world;
    strafelab_scene* scene;
    uint32_t player;
} Game;

Game game_on_floor(void);
void end_game(const Game* game);
uint64_t hash_of_scene(const strafelab_scene* scene);

void test_playing(void);
void test_mistakes(void);
void test_scene_calls(void);
void test_scene_mistakes(void);

#endif
