/* tests/promises/busy_scene.hpp through the C interface, with any axes. */

#ifndef BUSY_H
#define BUSY_H

#include "scene.h"

enum { busy_count = 6 };

typedef struct Busy { /* NOLINT(modernize-use-using) */
    uint32_t axes;
    strafelab_scene* scene;
    uint32_t lift;
    uint32_t crates[busy_count];
    uint32_t players[busy_count];
} Busy;

Busy busy_scene(uint32_t axes);
void busy_tick(const Busy* busy, int tick);
uint64_t busy_hash(uint32_t axes);

/* The caller frees them. */
unsigned char* saved_bytes(const strafelab_scene* scene, size_t* length);

#endif
