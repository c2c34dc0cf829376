/* The C interface from real C99, through the shared library. */

#include "busy.h"
#include "check.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static int checks;
static int failures;

void check(int holds, const char* text, const char* file, int line) {
    ++checks;
    if (!holds) {
        ++failures;
        printf("%s:%d: %s\n    The last error: %s\n", file, line, text, strafelab_error());
    }
}

int error_has(const char* words) {
    return strstr(strafelab_error(), words) != NULL;
}

strafelab_world* floor_with(uint32_t axes, const strafelab_shape* shape) {
    const strafelab_space space = {.size = sizeof space, .axes = axes};
    const strafelab_vec3 corners[] = {{-50, -1, -50}, {50, 0, 50}};
    strafelab_shape shapes[2] = {
        {.size = sizeof *shapes, .points = corners, .point_count = 2, .body = 3}};
    strafelab_world* world;
    if (shape != NULL) {
        shapes[1] = *shape;
    }
    MUST(strafelab_world_create(&space, shapes, shape != NULL ? 2 : 1, &world));
    return world;
}

Rig rig_in(strafelab_world* world) {
    const strafelab_vec3 origin = {0, 0, 0};
    Rig rig = {.world = world, .state = {.size = sizeof rig.state}};
    MUST(strafelab_settings_create("default", &rig.settings));
    MUST(strafelab_player_create(&origin, rig.settings, world, &rig.player));
    return rig;
}

void put_away(Rig* rig) {
    strafelab_player_destroy(rig->player);
    strafelab_world_destroy(rig->world);
    strafelab_settings_destroy(rig->settings);
}

uint32_t play(Rig* rig, int ticks, strafelab_command command) {
    uint32_t events = 0;
    command.size = sizeof command;
    while (ticks-- > 0) {
        MUST(strafelab_player_step(rig->player, &command, rig->settings, rig->world, &rig->state));
        events |= rig->state.events;
    }
    return events;
}

uint64_t hash_in(const Rig* rig) {
    uint64_t hash;
    MUST(strafelab_player_hash(rig->player, &hash));
    return hash;
}

int main(void) {
    const uint64_t pinned =
#include "scene_hash.inc"
        ;
    const uint64_t busy_pinned =
#include "busy_hash.inc"
        ;
    for (uint32_t axes = STRAFELAB_Z_UP; axes <= STRAFELAB_Y_UP_LEFT_HANDED; ++axes) {
        const uint64_t found = scene_hash(axes);
        printf("With axes %" PRIu32 " the scene's hash is 0x%016" PRIX64 ".\n", axes, found);
        CHECK(found == pinned);
        const uint64_t busy = busy_hash(axes);
        printf("The busy scene's is 0x%016" PRIX64 ".\n", busy);
        CHECK(busy == busy_pinned);
    }
    test_playing();
    test_mistakes();
    test_scene_calls();
    test_scene_mistakes();
    printf("%d of %d checks failed.\n", failures, checks);
    return failures > 0;
}
