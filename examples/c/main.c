/* Runs and jumps on a floor, in metres with y up. */

#include <strafelab/strafelab.h>

#include <stdio.h>
#include <stdlib.h>

static void check(strafelab_status status) {
    if (status != STRAFELAB_OK) {
        fprintf(stderr, "%s\n", strafelab_error());
        exit(1);
    }
}

int main(void) {
    const strafelab_space space = {.size = sizeof space, .axes = STRAFELAB_Y_UP_RIGHT_HANDED};
    const strafelab_vec3 corners[] = {{-50, -1, -50}, {50, 0, 50}};
    const strafelab_shape ground = {
        .size = sizeof ground, .kind = STRAFELAB_BOX, .points = corners, .point_count = 2};
    const strafelab_vec3 start = {0, 0, 0};

    strafelab_settings* settings;
    strafelab_world* world;
    strafelab_player* player;
    check(strafelab_settings_create("modern", &settings));
    check(strafelab_world_create(&space, &ground, 1, &world));
    check(strafelab_player_create(&start, settings, world, &player));

    for (int tick = 0; tick < 144; ++tick) {
        const strafelab_command command = {
            .size = sizeof command, .forward = 1, .held = tick == 50 ? STRAFELAB_JUMP : 0};
        strafelab_state state = {.size = sizeof state};
        check(strafelab_player_step(player, &command, settings, world, &state));
        if (state.events & STRAFELAB_LANDED) {
            printf("landed at z %.2f m, at %.2f m/s\n", state.feet.z, state.landing_speed);
        }
    }

    strafelab_player_destroy(player);
    strafelab_world_destroy(world);
    strafelab_settings_destroy(settings);
    return 0;
}
