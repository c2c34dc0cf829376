// A scene's step, hash and copy allocate nothing through the C interface. This is a program of its
// own, and in C++, because it replaces the shared library's allocator.

#include <strafelab/strafelab.h>

extern "C" {
#include "busy.h"
}

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>

namespace {

std::size_t allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* const memory = std::malloc(size + 1)) {
        return memory;
    }
    throw std::bad_alloc{};
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

int main() {
    const Busy busy = busy_scene(STRAFELAB_Y_UP_RIGHT_HANDED);
    strafelab_scene* earlier = nullptr;
    MUST(strafelab_scene_clone(busy.scene, &earlier));

    const std::size_t setting_up = allocations;
    for (int tick = 0; tick < 2000; ++tick) {
        std::uint64_t hash = 0;
        MUST(strafelab_scene_copy(earlier, busy.scene));
        MUST(strafelab_scene_step(earlier));
        busy_tick(&busy, tick);
        MUST(strafelab_scene_hash(busy.scene, &hash));
    }
    const std::size_t playing = allocations - setting_up;
    strafelab_scene_destroy(earlier);
    strafelab_scene_destroy(busy.scene);
    std::printf("%zu allocations to set up, and %zu to play.\n", setting_up, playing);
    return setting_up > 0 && playing == 0 ? 0 : 1;
}
