// Any .glb, .gltf or .obj is refused with an `Error`, or gives a level that can be drawn and
// played. The input is its own .mtl, buffer and picture too.

#include "formats/textures/material_set.hpp"
#include "game/game.hpp"
#include "run/levels.hpp"

#include <strafelab/error.hpp>

#include <cmath>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) try {
    using namespace strafelab;
    const std::string text{bytes, size};
    const std::string name =
        text.starts_with("glTF") || text.starts_with('{') ? "fuzz.glb" : "fuzz.obj";
    const Level level = open_level({name, text, Files::memory({{"a", text}}), name}, Purpose::draw);
    const MaterialSet material_set = load_materials(level.render_data, {});
    SceneCache cache{level.bodies};
    GameState state = starting_state(level, {}, cache);
    for (int tick = 0; tick < 20; ++tick) {
        play_tick(state, {{.forward = 1.0F}, true}, {}, level, cache);
    }
    if (!std::isfinite(state.player.origin.x + state.player.origin.y + state.player.origin.z) ||
        material_set.materials.size() != level.render_data.textures.size()) {
        std::abort();
    }
    return 0;
} catch (const strafelab::Error&) {
    return 0;
}
