// Any text is refused with an `Error`, or gives a level that can be drawn and played.

#include "game/entities/load.hpp"
#include "game/game.hpp"

#include <strafelab/error.hpp>

#include <cmath>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) try {
    using namespace strafelab;
    const Level level = parse_level({bytes, size}, "fuzz.map", Purpose::draw);
    SceneCache cache{level.bodies};
    GameState state = starting_state(level, {}, cache);
    for (int tick = 0; tick < 60; ++tick) {
        play_tick(state, {{.forward = 1.0F}, true}, {}, level, cache);
    }
    if (!std::isfinite(state.player.origin.x + state.player.origin.y + state.player.origin.z)) {
        std::abort();
    }
    return 0;
} catch (const strafelab::Error&) {
    return 0;
}
