#include "config/export.hpp"
#include "lab/console/prompt.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

#include <strafelab/config.hpp>

namespace strafelab::test {

TEST_CASE("the console sets, toggles, resets, finds and explains") {
    Sitting game;
    execute(*game.lab, "PRESET quake; sv_friction = 8; toggle sv_autohop; seta sv_gravity \"100\"");
    execute(*game.lab, "reset sv_gravity");
    Settings expected = preset("quake");
    expected.ground.friction = 8.0F;
    expected.jump.autohop = true;
    CHECK(game.settings() == expected);

    const auto [line, reply] =
        GENERATE(table<const char*, const char*>({{"sv_friction", " 8 "},
                                                  {"find STOPSPEED", "sv_stopspeed"},
                                                  {"bind w", "bind w \"+forward\""},
                                                  {"sv_frition 1", "did you mean 'sv_friction'?"},
                                                  {"sv_friction %n{}", "'%n{}'"},
                                                  {"map nowhere", "nowhere.map"},
                                                  {"savepreset ../x", "a preset's name is"},
                                                  {"loadspot", "no spot has been saved"}}));
    execute(*game.lab, line);
    CHECK_THAT(game.last_notice(), says(reply));
    CHECK(game.settings() == expected);
}

TEST_CASE("the prompt completes and remembers") {
    Sitting game;
    CHECK(complete(*game.lab, "sv_fr").line == "sv_friction ");
    CHECK(complete(*game.lab, "respawn; preset q").line == "respawn; preset quake");
    CHECK(complete(*game.lab, "preset q").options.size() == 5);
    PromptHistory history;
    history.add("one");
    history.add("two");
    CHECK(history.earlier() == "two");
    CHECK(history.earlier() == "one");
    CHECK(history.later() == "two");
    CHECK(history.later().empty());
}

TEST_CASE("a sign's offer is taken and given back with one key, and can run no command") {
    const auto with_offer = [](const std::string& offer) {
        return world_text() + start_text() +
               entity_text("info_sign", "'origin' '64 0 64' 'offer' '" + offer + "'");
    };
    Sitting game{with_offer("sv_bounce 1")};
    press(*game.lab, "e");
    CHECK(game.settings().bounce.enabled);
    press(*game.lab, "e");
    CHECK_FALSE(game.settings().bounce.enabled);

    Sitting strange{with_offer("sv_bounce 1; map demo")};
    press(*strange.lab, "e");
    CHECK_THAT(strange.last_notice(), says("unknown cvar 'map'"));
    CHECK(strange.settings() == Settings{});
}

TEST_CASE("an exported tuning, in units or metres, loads into the library without a warning") {
    Sitting game;
    execute(*game.lab, std::string{"preset "} + EACH_MODEL + "; sv_stopspeed 123.4; cl_bob 0.03");
    game.use_file(GENERATE("export", "export metres"), "mine.cfg");
    Settings loaded;
    CHECK(load_config(loaded, game.folder / "mine.cfg").empty());
    CHECK(loaded == game.settings());
}

TEST_CASE("an export replaces an earlier export, and no other file") {
    Sitting game;
    const std::string name = GENERATE("mine.cfg", "mine.json");
    game.use_file("export", name);
    game.use_file("export", name);
    CHECK_THAT(game.last_notice(), says("Exported"));
    game.folder.write(name, "fov 100");
    game.use_file("export", name);
    CHECK(game.folder.read(name) == "fov 100");
}

TEST_CASE("a faulty offer and a course without a finish are warnings") {
    const Sitting game{world_text() + entity_text("info_sign", "'offer' 'sv_bonce 1'") +
                       entity_text("trigger_start", "", box_text({0, 0, 0}, {9, 9, 9}))};
    const std::vector<std::string> warnings = warning_lines(game.lab->session.game().level());
    REQUIRE(warnings.size() == 2);
    CHECK_THAT(warnings[0], says("a.map:17: a course needs both"));
    CHECK_THAT(warnings[1], says("a.map:13: offer: unknown cvar 'sv_bonce'"));
}

TEST_CASE("a key that opens the console among other commands is a console key") {
    const Bindings bindings{{"q", "pause; console"}, {"z", "exec console.cfg"}};
    CHECK(toggles_console(bindings, "q"));
    CHECK_FALSE(toggles_console(bindings, "z"));
    CHECK_FALSE(toggles_console(bindings, "w"));
}

TEST_CASE("the console takes a value with its unit, as the panel does") {
    Sitting sitting;
    for (const std::string line :
         {"sv_maxspeed 6m", "set sv_maxspeed 6 m/s", "sv_maxspeed=21.6km/h"}) {
        execute(*sitting.lab, "reset; " + line);
        CHECK(sitting.settings().ground.max_speed == near(6 / 0.0254, 0.001));
    }
    execute(*sitting.lab, "sv_maxspeed 6 kg");
    CHECK_THAT(sitting.last_notice(), says("expected 'sv_maxspeed VALUE'"));
}

TEST_CASE("an export loads when it is pasted or dropped") {
    Tuning tuning = tuning_of("quake3");
    tuning.settings.ground.max_speed = 411.0F;
    const ExportFormat format = GENERATE(ExportFormat::cfg, ExportFormat::json);
    const std::string text = export_tuning(tuning, format, 0.0254F);
    Sitting sitting;
    execute(*sitting.lab, text);
    CHECK(brief_cfg(sitting.lab->session.tuning()) == brief_cfg(tuning));

    execute(*sitting.lab, "preset default");
    sitting.drop({sitting.folder.write("feel (1).txt", text)});
    CHECK(brief_cfg(sitting.lab->session.tuning()) == brief_cfg(tuning));
}

TEST_CASE("pasted lines run as a whole, or not at all") {
    Sitting sitting;
    execute(*sitting.lab, "sv_friction 3 // firm\r\nsv_maxspeed fast\r\nnoclip");
    CHECK_THAT(sitting.last_notice(), says("pasted text:2: sv_maxspeed"));
    CHECK(sitting.settings().ground.friction != 3.0F);
    execute(*sitting.lab, "sv_friction 3 // firm\r\nnoclip");
    CHECK(sitting.settings().ground.friction == 3.0F);
    CHECK(sitting.lab->session.game().state().noclip);
}

}  // namespace strafelab::test
