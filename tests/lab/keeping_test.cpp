// Settings, exports and recordings are not lost.

#include "lab/features/recorder.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {

TEST_CASE("a recording keeps the run whose name it takes, and refuses other files") {
    Sitting game;
    const std::string old = "# map a.map\nyaw\n0\n";
    game.folder.write("best.csv", old);
    game.folder.write("notes.txt", "notes");

    game.use_file("record", "notes.txt");
    CHECK_THAT(game.last_notice(), says("will not be replaced"));
    game.use_file("ghost", "best.csv");
    game.use_file("record", "best.csv");
    CHECK_THAT(game.last_notice(), says("is being raced"));
    game.wait(1.0);
    CHECK(game.folder.read("notes.txt") == "notes");
    CHECK(game.folder.read("best.csv") == old);

    execute(*game.lab, "ghost off");
    game.use_file("record", "best.csv");
    game.wait(1.0);
    CHECK_THAT(game.last_notice(), says("kept as best.csv.bak"));
    CHECK(game.folder.read("best.csv.bak") == old);
}

TEST_CASE("an export keeps the edited one that it replaces") {
    Sitting game;
    game.use_file("export", "a.cfg");
    const std::string edited = game.folder.read("a.cfg") + "sv_friction 3 // icy\n";
    game.folder.write("a.cfg", edited);
    game.use_file("export", "a.cfg");
    CHECK_THAT(game.last_notice(), says("kept as a.cfg.bak"));
    CHECK(game.folder.read("a.cfg.bak") == edited);
}

TEST_CASE("two windows share preferences and keys, and the last one's tunings are saved whole") {
    Sitting game;
    Lab other = game.second_window();
    execute(*game.lab, "sv_friction 9; bind q respawn; unbind v; swap; sv_gravity 300");
    game.lab->save();
    execute(other, "fov 105; sv_maxspeed 200; bind z noclip; swap; sv_friction 2");
    other.save();

    game.restart();
    const Config& config = game.lab->config();
    CHECK(config.tuning == other.tuner.set_a());
    CHECK(config.preferences.display.fov == 105.0F);
    CHECK(config.bindings.at("q") == "respawn");
    CHECK(config.bindings.at("z") == "noclip");
    CHECK_FALSE(config.bindings.contains("v"));
    CHECK(game.lab->tuner.other() == other.tuner.set_b());

    execute(*game.lab, "restorepreset set-a; preset set-a");
    CHECK(brief_cfg(config.tuning) == "preset default\nsv_friction 9\n");
    execute(*game.lab, "restorepreset set-b; preset set-b");
    CHECK(brief_cfg(config.tuning) == "preset default\nsv_gravity 300\n");
}

TEST_CASE("a window that changes one cvar does not put it on another window's preset") {
    Sitting game;
    Lab other = game.second_window();
    execute(other, "preset doom");
    other.save();
    execute(*game.lab, "sv_friction 9");
    game.restart();
    CHECK(brief_cfg(game.lab->config().tuning) == "preset default\nsv_friction 9\n");
}

TEST_CASE("a save that fails is tried again") {
    Sitting game;
    game.folder.write("profile", "a file in the folder's place");
    execute(*game.lab, "sv_friction 9");
    game.wait(3.0);
    CHECK_THAT(game.last_notice(), says("profile"));
    CHECK_THROWS_AS(game.lab->save(), Error);

    std::filesystem::remove(game.folder / "profile");
    game.restart();
    CHECK(game.settings().ground.friction == 9.0F);
}

TEST_CASE("a bad line of the settings costs that line alone") {
    Sitting game;
    game.folder.write("profile/settings.cfg",
                      "sv_friction 9\nfov 200\nsv_gravity 500\nbind q respawn\n");
    game.restart();
    CHECK_THAT(game.lab->notices.all().front().text, says("settings.cfg:2:"));
    game.restart();
    CHECK(game.settings().ground.friction == 9.0F);
    CHECK(game.settings().air.gravity == 500.0F);
    CHECK(game.lab->config().bindings.at("q") == "respawn");
}

TEST_CASE("a recording that is never stopped lacks at most its last second") {
    Sitting game;
    game.use_file("record", "a.csv");
    press(*game.lab, "w");
    for (const char* line : {"sv_friction 7", "respawn", "preset quake", "savespot", "loadspot"}) {
        execute(*game.lab, line);
        game.wait(0.8);
        const Run run = read_run(game.folder / "a.csv");
        CHECK(run.rows.size() + 72 > game.lab->feature<Recorder>().run()->rows.size());
        CHECK_FALSE(first_difference(run, game.lab->session.game().level()));
    }
}

TEST_CASE("a recording leaves a file alone once another program has changed it") {
    Sitting game;
    game.use_file("record", "a.csv");
    game.wait(1.0);
    game.folder.write("a.csv", "theirs");
    game.wait(1.0);
    execute(*game.lab, "record");
    CHECK(game.folder.read("a.csv") == "theirs");
    CHECK(read_run(game.folder / "a-2.csv").rows.size() == near(144, 1));
}

TEST_CASE("a recording goes on in a next file when the map is saved") {
    Sitting game;
    const std::shared_ptr<const Level> before = game.lab->session.map().shared_level();
    game.use_file("record", "a.csv");
    press(*game.lab, "w");
    game.wait(1.0);
    game.folder.write("a.map", world_text(box_text({900, 0, 0}, {999, 9, 9})) + start_text());
    game.wait(2.0);
    CHECK(game.notices_saying("goes on in") == 1);
    execute(*game.lab, "record");

    const Run first = read_run(game.folder / "a.csv");
    const Run second = read_run(game.folder / "a-2.csv");
    CHECK(first.rows.size() + second.rows.size() == near(216, 1));
    CHECK(second.map_hash == game.lab->session.game().level().hash);
    CHECK_FALSE(first_difference(first, *before));
    CHECK_FALSE(first_difference(second, game.lab->session.game().level()));

    // The first part is watched on the map as it was.
    game.use_file("replay", "a.csv");
    REQUIRE_FALSE(game.lab->session.is_live());
    CHECK(game.lab->session.map().level().hash == before->hash);
    CHECK(game.lab->session.timeline()->warnings().empty());
}

TEST_CASE("an offer lasts until the player leaves its station, unless it is kept") {
    Sitting game{world_text() + start_text() +
                 entity_text("info_sign", "'origin' '64 0 64' 'offer' 'sv_bounce 1'") +
                 entity_text("info_sign", "'origin' '1200 0 64' 'message' 'The next station'")};
    execute(*game.lab, "use; sv_friction 9");
    REQUIRE(game.settings().bounce.enabled);
    const bool keeps = GENERATE(false, true);
    if (keeps) {
        press(*game.lab, "k");
    }
    SECTION("by walking") {
        press(*game.lab, "w");
        game.wait(1.0);
        CHECK(game.settings().bounce.enabled);
        game.wait(3.0);
    }
    SECTION("by quitting") {
        game.restart();
    }
    CHECK(game.settings().bounce.enabled == keeps);
    CHECK(game.settings().ground.friction == 9.0F);
}

}  // namespace strafelab::test
