// Any compiled map is refused with an `Error`, or gives a level that can be drawn and played.

#include "formats/bsp/lumps.hpp"
#include "game/entities/load.hpp"
#include "game/game.hpp"

#include <strafelab/error.hpp>

#include <cmath>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) try {
    using namespace strafelab;
    if (file_type("fuzz.bsp", {bytes, size}) != FileType::compiled_map) {
        return -1;
    }
    // Without looks, a file gets past faults in them and on to the game.
    const Purpose purpose = size % 2 == 0 ? Purpose::draw : Purpose::simulate;
    const Level level = parse_level({bytes, size}, "fuzz.bsp", purpose);
    SceneCache cache{level.bodies};
    // Brushes, hulls and one-sided facets.
    for (const Model model : {Model::standard, Model::quakeworld, Model::quake3}) {
        Tuning tuning;
        tuning.settings.model = model;
        GameState state = starting_state(level, tuning.settings, cache);
        for (int tick = 0; tick < 8; ++tick) {
            play_tick(state, {{.forward = 1.0F}, true}, tuning, level, cache);
        }
        if (const glm::vec3 end = state.player.origin; !std::isfinite(end.x + end.y + end.z)) {
            std::abort();
        }
    }
    return 0;
} catch (const strafelab::Error&) {
    return 0;
}
