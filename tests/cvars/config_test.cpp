#include "cvars/cvar.hpp"
#include "cvars/presets.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <strafelab/config.hpp>

#include <set>

namespace strafelab::test {

TEST_CASE("each preset has a group, which stands in one piece, and a short line on how it feels") {
    std::vector<std::string_view> groups;
    for (const PresetInfo& info : built_in_presets()) {
        CAPTURE(info.name);
        CHECK_FALSE(info.feel.empty());
        CHECK(info.feel.size() <= 80);
        CHECK_FALSE(info.group.empty());
        if (groups.empty() || groups.back() != info.group) {
            CHECK(std::count(groups.begin(), groups.end(), info.group) == 0);
            groups.push_back(info.group);
        }
    }
    CHECK(built_in_presets().front().name == "default");
}

TEST_CASE("every cvar has a name of its own, help, and a default and slider within its limits") {
    Settings settings;
    std::set<std::string_view> names;
    for (const Cvar& cvar : cvars_of(settings)) {
        CAPTURE(cvar.name);
        CHECK(names.insert(cvar.name).second);
        CHECK(cvar.help.ends_with('.'));
        CHECK(cvar.parse(cvar.text()) == cvar.get());
        CHECK((cvar.limits.min <= cvar.slider.min && cvar.slider.max <= cvar.limits.max));
        CHECK((cvar.unit != "units/s" || cvar.limits.max >= 10000.0F));
    }
    CHECK(preset("default") == Settings{});
}

TEST_CASE("a bad name or value is refused with its cause") {
    Settings settings;
    CHECK_THROWS_WITH(preset("quak3"), says("did you mean 'quake3'"));
    CHECK_THROWS_WITH(set_cvar(settings, "friction", "1"), says("did you mean 'sv_friction'"));
    CHECK_THROWS_WITH(set_cvar(settings, "sv_model", "qake2"), says("did you mean 'quake2'"));
    CHECK_THROWS_WITH(set_cvar(settings, "sv_friction", "4,500"), says("may be 4.500 or 4500"));
    CHECK_THROWS_WITH(set_cvar(settings, "sv_friction", "-1"), says("from 0 to 10000"));
    CHECK_THROWS_WITH(set_cvar(settings, "sv_wallslide_ticks", "1.5"), says("whole number"));
    for (const char* const text : {"nan", "inf", "1e99", "", "4x", "0x10", "%s"}) {
        CHECK_THROWS_WITH(set_cvar(settings, "sv_friction", text), says("finite number"));
    }
    CHECK(settings == Settings{});
}

TEST_CASE("configs are read as Quake players write them") {
    TempFolder folder;
    folder.write("sub/more.cfg", "sv_jumpspeed 300");
    const auto file = folder.write(
        "sub/a.cfg",
        "\xEF\xBB\xBF// mine\r\nPRESET Quake\r\n\r\nSETA sv_Friction \"6\"; set sv_gravity 700 // "
        "low\r\n"
        "sv_stopspeed = 50\rsv_maxspeed=400\n\tsv_autohop on\nexec more\nexec autoexec.cfg\n"
        "name \"a; b // c\"\nbind w \"+forward\"\nseta r_gamma 1.2\ntoggle sv_bounce");
    Settings settings;
    const std::vector<std::string> warnings = load_config(settings, file);
    Settings expected = preset("quake");
    expected.ground.friction = 6;
    expected.air.gravity = 700;
    expected.ground.stop_speed = 50;
    expected.ground.max_speed = 400;
    expected.jump.autohop = expected.bounce.enabled = true;
    expected.jump.speed = 300;
    CHECK(settings == expected);
    REQUIRE(warnings.size() == 2);
    CHECK_THAT(warnings[0], says("a.cfg:9: skipped 'autoexec.cfg'"));
    CHECK_THAT(warnings[1], says("skipped 3 unknown settings"));
}

TEST_CASE("a config saved as UTF-16 is read") {
    std::string text = "\xFF\xFE";
    for (const char c : std::string{"sv_friction 7\r\n"}) {
        text += {c, '\0'};
    }
    TempFolder folder;
    Settings settings;
    load_config(settings, folder.write("a.cfg", text));
    CHECK(settings.ground.friction == 7.0F);
}

TEST_CASE("a bad config names its line and changes nothing") {
    TempFolder folder;
    Settings settings;
    folder.write("b.cfg", "\nexec a.cfg");
    CHECK_THROWS_WITH(load_config(settings, folder.write("a.cfg", "sv_friction 9\nexec b.cfg")),
                      says("b.cfg:2: stopped") && says("runs itself"));
    CHECK_THROWS_WITH(
        load_config(settings, folder.write("c.cfg", "sv_friction 9\n\nsv_gravity lots")),
        says("c.cfg:3: sv_gravity"));
    CHECK_THROWS_WITH(load_config(settings, folder / "none.cfg"), says("none.cfg: cannot be read"));
    CHECK_THROWS_WITH(load_config(settings, folder.path()), says("is a folder"));
    CHECK(settings == Settings{});
}

TEST_CASE("resets, block comments, flags and other engines' toggles are understood") {
    TempFolder folder;
    Settings settings;
    const auto warnings = load_config(
        settings, folder.write("a.cfg", "preset quake2; sv_friction 9; reset sv_friction\n"
                                        "toggle cl_run 0 1; reset cg_fov; name \"/*\"\n"
                                        "set sv_maxspeed 350 s /* sv_gravity 1\n"
                                        "sv_gravity 2 */ sv_jumpspeed 300 // /*\n"
                                        "sv_stopspeed 50\n"));
    Settings expected = preset("quake2");
    expected.ground.max_speed = 350.0F;
    expected.ground.stop_speed = 50.0F;
    expected.jump.speed = 300.0F;
    CHECK(settings == expected);
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], says("3 unknown settings"));
}

TEST_CASE("a block comment does not begin inside a line comment") {
    TempFolder folder;
    Settings settings;
    const std::string comment = GENERATE("# for maps/*.map", "// for maps/*.map");
    CHECK(load_config(settings, folder.write("a.cfg", comment + "\nsv_friction 9/* firm */\n"))
              .empty());
    CHECK(settings.ground.friction == 9.0F);
}

TEST_CASE("a comment that is left open hides nothing unannounced") {
    const auto [text, warning] = GENERATE(table<std::string, std::string>(
        {{"\nsv_gravity 5 /* low\nsv_friction 9\n", "a.cfg:2: this '/*' has no '*/'"},
         {"echo demos/*.dem\nsv_friction 9\n/* end */", "a.cfg:1: skipped 1 unknown"},
         {"/* low\nsv_gravity 5\n/* firm */ sv_friction 9", "a.cfg:1: this comment is still"}}));
    TempFolder folder;
    Settings settings;
    CHECK_THAT(load_config(settings, folder.write("a.cfg", text)).at(0), says(warning));
    CHECK(settings.ground.friction == 9.0F);
}

TEST_CASE("a cvar may have a decimal comma") {
    Settings settings;
    set_cvar(settings, "sv_friction", "4,5");
    set_cvar(settings, "sv_bounce_factor", "1,125");
    CHECK(settings.ground.friction == 4.5F);
    CHECK(settings.bounce.factor == 1.125F);
}

}  // namespace strafelab::test
