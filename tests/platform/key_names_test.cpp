#include "config/config.hpp"
#include "lab/features/features.hpp"
#include "support/catch.hpp"

#include <SDL_scancode.h>

namespace strafelab::test {

TEST_CASE("a key is bound under any of its names, and that is saved") {
    const auto [name, code] =
        GENERATE(table<std::string, SDL_Scancode>({{"KP_END", SDL_SCANCODE_KP_1},
                                                   {"kp_0", SDL_SCANCODE_KP_0},
                                                   {"KP_DEL", SDL_SCANCODE_KP_PERIOD},
                                                   {"KP_STAR", SDL_SCANCODE_KP_MULTIPLY},
                                                   {"KP_EQUALS", SDL_SCANCODE_KP_EQUALS},
                                                   {"=", SDL_SCANCODE_EQUALS},
                                                   {"\";\"", SDL_SCANCODE_SEMICOLON},
                                                   {"0x5c", SDL_SCANCODE_BACKSLASH},
                                                   {"~", SDL_SCANCODE_GRAVE},
                                                   {"UPARROW", SDL_SCANCODE_UP},
                                                   {"ALT", SDL_SCANCODE_RALT}}));
    const auto bindings_from = [](const std::string& text) {
        Config config;
        script_for(config, [&config](const Words& words) {
            return run_bind(words, config.bindings, is_lab_command);
        }).run_text(text, "a.cfg");
        return config.bindings;
    };
    const Bindings bindings = bindings_from("bind " + name + " noclip");
    CHECK(bindings.at(std::string{key_with_usage(code)}) == "noclip");
    CHECK(bindings_from(bindings_cfg(bindings)) == bindings);
}

TEST_CASE("the field of view has Quake III's name too") {
    Config config;
    script_for(config).run_text("seta cg_fov \"105\"", "a.cfg");
    CHECK(config.preferences.display.fov == 105.0F);
}

}  // namespace strafelab::test
