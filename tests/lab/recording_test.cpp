#include "lab/features/racing.hpp"
#include "lab/features/recorder.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {
namespace {

std::string course_text() {
    return world_text() + start_text() + trigger_text("trigger_start", "", -64, 64) +
           trigger_text("trigger_finish", "", 600, 608);
}

void run_course(Sitting& game) {
    execute(*game.lab, "restart");
    press(*game.lab, "w");
    game.wait(4.0);
    game.lab->session.controls.release("w");
}

std::vector<GhostPose> ghosts_of(const Lab& lab) {
    return lab.feature<Racing>().poses(0.0, true);
}

/// Saves the map as an editor would, and gives the game time to notice.
void save_map(Sitting& game, const std::string& text) {
    game.folder.write("a.map", text);
    game.lab->session.clock.set_paused(true);
    game.wait(0.5);
}

}  // namespace

TEST_CASE("a recording begun in mid-game holds all that was done, and replays exactly") {
    Sitting game;
    press(*game.lab, "w");
    press(*game.lab, "leftarrow");
    game.wait(0.7);
    game.use_file("record", "a.csv");
    for (const char* line : {"sv_friction 7", "savespot", "preset quake2", "respawn", "noclip",
                             "noclip", "loadspot", "preset doom; sv_bounce 1", "reset"}) {
        execute(*game.lab, line);
        press(*game.lab, "space");
        press(*game.lab, "mouse1");
        game.wait(0.3);
        game.lab->session.controls.release("space");
    }
    execute(*game.lab, "record");

    Run run = read_run(game.folder / "a.csv");
    simulate(run, level_for(run, Purpose::simulate));
    CHECK(run_text(run, game.folder.path()) == game.folder.read("a.csv"));
    CHECK(run.rows.back().results[0] == game.player().origin.x);
}

TEST_CASE("a replay is sought in, stepped, slowed and taken over") {
    Sitting game;
    std::string text = "# map a.map\n# preset quake\nforward,yaw\n";
    for (int tick = 0; tick < 5000; ++tick) {
        text += "1," + std::to_string(tick) + "\n";
    }
    Run run = read_run(game.folder.write("a.csv", text));
    simulate(run, game.lab->session.game().level());

    game.use_file("replay", "a.csv");
    for (const std::size_t tick : {4321U, 17U, 5000U, 2048U}) {
        execute(*game.lab, "seek " + std::to_string(tick));
        CHECK(game.player().origin.x == run.rows[tick - 1].results[0]);
    }
    execute(*game.lab, "seek -1; slower; pause");
    game.wait(1.0);
    CHECK(game.lab->session.timeline()->tick() == near(2047 + 36, 1));

    const glm::vec3 velocity = game.player().velocity;
    execute(*game.lab, "takeover");
    CHECK(game.lab->session.is_live());
    CHECK(game.player().velocity == velocity);
    CHECK(game.settings().model == Model::quake);
}

TEST_CASE("a replay on a changed map says so") {
    Sitting game;
    game.folder.write("a.csv", "# map a.map\n# map-hash 0123\nyaw\n0\n");
    game.use_file("replay", "a.csv");
    CHECK_THAT(game.last_notice(), says("has changed since this run was recorded"));
}

TEST_CASE("a twin gets the player's commands under the other set of cvars") {
    Sitting game;
    execute(*game.lab, "sv_maxspeed 160; swap; twin");
    CHECK(game.settings().ground.max_speed == 320.0F);
    press(*game.lab, "w");
    game.wait(2.0);
    const auto ghosts = ghosts_of(*game.lab);
    REQUIRE(ghosts.size() == 1);
    CHECK(ghosts[0].sample.origin.x == near(game.player().origin.x / 2.0F, 20));
}

TEST_CASE("a best time is kept for each set of movement cvars, with its ghost") {
    Sitting game{course_text()};
    run_course(game);
    CHECK_THAT(game.last_notice(), says("a new best"));
    const std::optional<double> best = game.lab->feature<Racing>().best_time();

    execute(*game.lab, "sv_maxspeed 250");
    run_course(game);
    CHECK(game.lab->feature<Racing>().best_time() > best);

    execute(*game.lab, "reset; cl_bob 0");
    game.restart();
    press(*game.lab, "w");
    game.wait(1.0);
    CHECK(game.lab->feature<Racing>().best_time() == best);
    CHECK(ghosts_of(*game.lab).size() == 1);

    execute(*game.lab, "sv_maxspeed 400");
    game.wait(2.0);
    CHECK_THAT(game.last_notice(), says("does not count"));
}

TEST_CASE("saving the map reloads it under the moving player, unless it is broken") {
    Sitting game;
    press(*game.lab, "w");
    game.wait(1.0);
    const Player before = game.player();
    const std::string changed = world_text(box_text({900, 0, 0}, {999, 9, 9})) + start_text();

    save_map(game, changed.substr(0, 700));
    CHECK_THAT(game.lab->session.map().error(), says("a.map:"));
    CHECK(game.lab->session.game().level().counts.brushes == 1);

    save_map(game, changed);
    CHECK(game.lab->session.map().error().empty());
    CHECK(game.lab->session.game().level().counts.brushes == 2);
    CHECK(game.player().origin == before.origin);
    CHECK(game.player().velocity == before.velocity);
}

TEST_CASE("what is done before a recording's first tick replays exactly") {
    Sitting game;
    game.use_file("record", "a.csv");
    execute(*game.lab, "respawn; preset quake3");
    game.wait(0.2);
    execute(*game.lab, "record");
    CHECK_FALSE(
        first_difference(read_run(game.folder / "a.csv"), game.lab->session.game().level()));
}

TEST_CASE("a recording whose folder has gone is kept among the user's own") {
    Sitting game;
    game.folder.write("out/a.csv", "");
    game.use_file("record", "out/a.csv");
    game.wait(0.2);
    std::filesystem::remove_all(game.folder / "out");
    execute(*game.lab, "record");
    REQUIRE(game.lab->profile.recordings().size() == 1);
    CHECK(read_run(game.lab->profile.recordings()[0]).rows.size() == 14);
}

TEST_CASE("a recording replays when sprinting is switched on halfway") {
    Sitting sitting;
    sitting.use_file("record", "run.csv");
    press(*sitting.lab, "w");
    press(*sitting.lab, "shift");
    sitting.wait(1);
    CHECK_FALSE(contains(sitting.folder.read("run.csv"), "sprint"));
    execute(*sitting.lab, "sv_sprint 1.5");
    sitting.wait(1);
    sitting.lab->feature<Recorder>().stop();
    CHECK(sitting.player().velocity.x > 400);
    CHECK_FALSE(
        first_difference(read_run(sitting.folder / "run.csv"), sitting.lab->session.map().level()));
}

}  // namespace strafelab::test
