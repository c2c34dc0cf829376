#include "lab/features/racing.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {
namespace {

std::string lap_marks(float start = -64, float finish = 600) {
    return start_text() + trigger_text("trigger_start", "", start, start + 128) +
           trigger_text("trigger_finish", "", finish, finish + 8);
}

void hold_forward(Lab& lab, int ticks, float forward = 1.0F) {
    for (int tick = 0; tick < ticks; ++tick) {
        lab.session.tick({{.forward = forward}});
    }
}

void run_lap(Lab& lab, float forward = 1.0F) {
    execute(lab, "restart");
    hold_forward(lab, 400, forward);
}

std::optional<double> best_after_restart(Sitting& game) {
    game.restart();
    execute(*game.lab, "restart");
    game.wait(0.1);
    return game.lab->feature<Racing>().best_time();
}

}  // namespace

TEST_CASE("a slower lap in another window leaves the best time") {
    Sitting game{world_text() + lap_marks()};
    Lab other = game.second_window();
    hold_forward(other, 1);
    run_lap(*game.lab);
    const std::optional<double> best = game.lab->feature<Racing>().best_time();
    REQUIRE(best);
    run_lap(other, 0.7F);
    CHECK_THAT(other.notices.all().back().text, says("off your best"));
    CHECK(best_after_restart(game) == best);
}

TEST_CASE("laps with and without harm have separate best times") {
    Sitting game{world_text() + lap_marks()};
    run_lap(*game.lab, 0.7F);
    const std::optional<double> with_harm = game.lab->feature<Racing>().best_time();
    REQUIRE(with_harm);
    execute(*game.lab, "sv_harm 0");
    run_lap(*game.lab);
    CHECK(best_after_restart(game).value_or(99.0) < with_harm);
    execute(*game.lab, "sv_harm 1");
    CHECK(best_after_restart(game) == with_harm);
}

TEST_CASE("a best time that could not be saved is saved later") {
    Sitting game{world_text() + lap_marks()};
    game.folder.write("profile/times", "a file in the folder's place");
    run_lap(*game.lab);
    const std::optional<double> best = game.lab->feature<Racing>().best_time();
    REQUIRE(best);
    std::filesystem::remove(game.folder / "profile/times");
    CHECK(best_after_restart(game) == best);
}

TEST_CASE("a best time stays with a changed map for as long as it replays") {
    const std::string lift =
        entity_text("func_train", "'target' 'a'", box_text({0, 900, 0}, {64, 964, 64})) +
        point_text("path_corner", "a", "0 900 0", "'target' 'b'") +
        point_text("path_corner", "b", "900 900 0", "'target' 'a'");
    const std::string rest = lift + lap_marks();
    Sitting game{world_text() + rest};
    run_lap(*game.lab);
    const std::optional<double> best = game.lab->feature<Racing>().best_time();
    REQUIRE(best);

    const std::string floor = box_text({-4096, -4096, -16}, {4096, 4096, 0}, "grass");
    for (const std::string& same :
         {"// A comment\n" + world_text() + rest, entity_text("worldspawn", "", floor) + rest,
          world_text() + entity_text("light", "'origin' '0 0 99'") + rest,
          world_text() + point_text("light", "lamp", "0 0 99") + rest,
          world_text(box_text({0, 500, 0}, {64, 564, 64})) + rest}) {
        CAPTURE(same);
        game.folder.write("a.map", same);
        CHECK(best_after_restart(game) == best);
        hold_forward(*game.lab, 72);
        CHECK(game.lab->feature<Racing>().poses(0.0, true).size() == 1);
    }
    for (const std::string& other :
         {world_text(box_text({300, -64, 0}, {316, 64, 128})) + rest,
          world_text() + lift + lap_marks(-64, 700), world_text() + lift + lap_marks(-900),
          world_text() + lift + lap_marks(-84), world_text() + lift + lap_marks(-20)}) {
        CAPTURE(other);
        game.folder.write("a.map", other);
        CHECK_FALSE(best_after_restart(game));
    }
}

TEST_CASE(
    "a best time outlasts a corrected rule, on an edited map too unless the edit is in its way") {
    const std::string marks =
        lap_marks() + trigger_text("trigger_checkpoint", "'order' '1'", 300, 308);
    Sitting game{world_text() + marks};
    run_lap(*game.lab);
    const std::optional<double> best = game.lab->feature<Racing>().best_time();
    const std::filesystem::path file = game.lab->profile.best_runs().at(0);
    Run lap = read_run(file);
    for (std::size_t row = 20; row < lap.rows.size(); ++row) {
        lap.rows[row].results[1] += 3.0F;
    }
    REQUIRE(first_difference(lap, game.lab->session.map().level()));
    save_run(lap, file);

    for (const std::string& same :
         {world_text(), world_text(box_text({0, 500, 0}, {64, 564, 64}))}) {
        game.folder.write("a.map", same + marks);
        CHECK(best_after_restart(game) == best);
        while (!game.lab->session.tick({{.forward = 1.0F}}).passed_checkpoint) {
        }
        const Racing& racing = game.lab->feature<Racing>();
        CHECK(racing.poses(0.0, true).at(0).sample.origin.y == 3.0F);
        CHECK(racing.fresh_split().value_or(Split{}).gap);
    }
    const std::string pit =
        box_text({-999, -999, -16}, {200, 999, 0}) + box_text({400, -999, -16}, {999, 999, 0});
    for (const std::string& other :
         {world_text(box_text({400, -64, 0}, {401, 64, 128})) + marks,
          entity_text("worldspawn", "", pit) + marks, world_text() + lap_marks(-64, 700),
          world_text() + lap_marks(-64, 500)}) {
        CAPTURE(other);
        game.folder.write("a.map", other);
        CHECK_FALSE(best_after_restart(game));
        CHECK(std::filesystem::exists(file));
    }
}

TEST_CASE("a best time that 1.1 saved for a map is found, and listed once when beaten") {
    Sitting game{world_text() + lap_marks()};
    Lab& lab = *game.lab;
    const auto save_time = [&](std::string_view hash, const std::string& seconds) {
        game.folder.write("profile/times/" + lab.profile.best_run(hash, {}).filename().string(),
                          "# map-hash " + std::string{hash} + "\n# lap-time " + seconds +
                              "\nx,y,z\n0,0,24\n");
    };
    save_time(lab.session.map().level().old_hashes.at(0), "30");
    execute(lab, "restart");
    game.wait(0.1);
    CHECK(lab.feature<Racing>().best_time() == 30.0);
    CHECK(lab.notices.all().empty());

    save_time(lab.session.map().level().hash, "20");
    execute(lab, "times");
    CHECK(lab.notices.all().size() == 1);
    CHECK(game.last_notice() == "demo: 20.00 with default");
}

TEST_CASE("a best time on the demo level of 1.1 stands on today's") {
    Sitting game;
    game.lab->session.open(OpenMap{std::nullopt, default_mesh_scale, "8ac2d737c3feb23c"});
    execute(*game.lab, "restart");
    const Run lap = read_run(source_folder / "assets/runs/course.csv");
    for (const Row& row : lap.rows) {
        game.lab->session.tick(row.input);
    }
    const std::optional<double> best = game.lab->feature<Racing>().best_time();
    REQUIRE(best);
    game.restart();
    execute(*game.lab, "map demo; restart");
    game.wait(0.1);
    CHECK(game.lab->feature<Racing>().best_time() == best);
}

TEST_CASE("a lap that noclip helped does not count, and the next one does") {
    Sitting game{world_text() + lap_marks()};
    Lab& lab = *game.lab;
    execute(lab, "restart; noclip");
    hold_forward(lab, 40, -1.0F);
    while (game.player().origin.x < -20.0F) {
        hold_forward(lab, 1);
    }
    execute(lab, "noclip");
    hold_forward(lab, 400);
    REQUIRE(lab.session.game().state().course.phase == Course::Phase::finished);
    CHECK_THAT(game.last_notice(), says("It does not count: noclip was used"));
    CHECK_FALSE(lab.feature<Racing>().shows_fair_lap());
    CHECK_FALSE(lab.feature<Racing>().best_time());

    run_lap(lab);
    CHECK(lab.feature<Racing>().shows_fair_lap());
    CHECK(lab.feature<Racing>().best_time());
}

TEST_CASE("a finish names the checkpoint that was missed") {
    Sitting game{world_text() + lap_marks() +
                 trigger_text("trigger_checkpoint", "'order' '1'", 200, 208) +
                 trigger_text("trigger_checkpoint", "'order' '2'", -908, -900)};
    execute(*game.lab, "restart");
    press(*game.lab, "w");
    game.wait(3.0);
    CHECK(game.lab->session.game().state().course.phase == Course::Phase::running);
    CHECK(game.lab->notices.announcement().text == "You missed checkpoint 2 of 2");
}

}  // namespace strafelab::test
