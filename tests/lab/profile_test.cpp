#include "support/catch.hpp"
#include "support/sitting.hpp"

#include <cstring>

namespace strafelab::test {

TEST_CASE("settings, bindings and named presets are there after a restart") {
    Sitting game;
    execute(*game.lab, "preset quake3; sv_friction 9; savepreset Firm; sv_gravity 500; fov 110");
    execute(*game.lab, "bind q \"toggle sv_bounce; respawn\"; unbind v");
    const Config before = game.lab->config();
    game.restart();
    CHECK(game.lab->config() == before);
    execute(*game.lab, "preset default; preset firm");
    CHECK(game.settings().ground.friction == 9.0F);
    CHECK(game.settings().air.gravity == 800.0F);
    CHECK(game.lab->tuner.title_of(game.lab->config().tuning) == "firm");
}

TEST_CASE("the title and the values to reset to follow the tuning and the saved presets") {
    Sitting game;
    const Tuner& tuner = game.lab->tuner;
    for (const auto& [line, title] : {std::pair{"preset quake", "quake"},
                                      {"sv_friction 9", "quake, 1 change"},
                                      {"savepreset firm", "firm"},
                                      {"swap", "default"}}) {
        execute(*game.lab, line);
        CHECK(tuner.title_of(tuner.playing()) == title);
        CHECK(tuner.title_of(tuner.preset()) ==
              std::string{title}.substr(0, std::strcspn(title, ",")));
    }
}

TEST_CASE("what the command line sets is not saved over the user's own") {
    Sitting game;
    execute(*game.lab, "sv_friction 9; fov 110");
    game.restart({"sv_friction=1", "fov=60"});
    execute(*game.lab, "sv_gravity 500");
    game.restart();
    CHECK(game.settings().ground.friction == 9.0F);
    CHECK(game.settings().air.gravity == 500.0F);
    CHECK(game.lab->config().preferences.display.fov == 110.0F);
}

TEST_CASE("an unreadable settings file is kept aside, each time under a new name") {
    Sitting game;
    for (const char* kept : {"settings.cfg.unreadable", "settings.cfg.unreadable-2"}) {
        const std::string text = std::string{"fov 100\nsv_friction "} + kept + "\n";
        game.folder.write("profile/settings.cfg", text);
        game.restart();
        CHECK_THAT(game.last_notice(), says(kept));
        CHECK(game.folder.read(std::string{"profile/"} + kept) == text);
        CHECK(game.lab->config().preferences.display.fov == 100.0F);
    }
}

TEST_CASE("the maps last opened are listed, the newest first") {
    Sitting game;
    game.folder.write("b.map", world_text());
    for (const char* name : {"a.map", "b.map", "missing.map", "a.map"}) {
        game.use_file("map", name);
    }
    CHECK(game.lab->profile.recent_maps() ==
          std::vector{game.folder / "a.map", game.folder / "b.map"});
}

TEST_CASE("both sets of cvars outlast a restart, and taking over a run costs neither") {
    Sitting game;
    execute(*game.lab, "sv_friction 9; swap; preset quake3");
    game.restart();
    game.folder.write("a.csv", "# map a.map\n# preset doom\nyaw\n0\n");
    game.use_file("replay", "a.csv");
    execute(*game.lab, GENERATE("takeover", "respawn"));
    CHECK(game.settings().model == Model::doom);
    game.restart();
    CHECK(game.settings().ground.friction == 9.0F);
    CHECK(game.lab->tuner.other().preset == "quake3");
}

TEST_CASE("a preset with a setting that is not known says so, and is not overwritten") {
    Sitting game;
    game.folder.write("profile/presets/new.cfg", "sv_wallrun 1\n");
    execute(*game.lab, "preset new");
    CHECK_THAT(game.last_notice(), says("sv_wallrun"));
    execute(*game.lab, "savepreset new");
    CHECK(game.folder.read("profile/presets/new.cfg.unreadable") == "sv_wallrun 1\n");
}

}  // namespace strafelab::test
