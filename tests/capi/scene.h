/* tests/promises/shared_scene.hpp through the C interface, with any axes. */

#ifndef SCENE_H
#define SCENE_H

#include <strafelab/strafelab.h>

/* Ends the program if a call has failed. */
#define MUST(call) must(call, __FILE__, __LINE__)
void must(strafelab_status status, const char* file, int line);

/* With y up, a unit is 1/32 here, which rounds nothing. */
strafelab_space scene_space(uint32_t axes);
strafelab_vec3 scene_point(uint32_t axes, int x, int y, int z);
strafelab_world* scene_world(uint32_t axes);
strafelab_command scene_command(uint32_t axes, int tick);
uint64_t scene_hash(uint32_t axes);

#endif
