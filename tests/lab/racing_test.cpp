#include "lab/features/best_times.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/spots.hpp"
#include "lab/session/camera.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {
namespace {

std::string split_course_text() {
    return world_text(box_text({-116, -256, 0}, {-100, 256, 256})) + start_text() +
           trigger_text("trigger_start", "", -64, 64) +
           trigger_text("trigger_checkpoint", "'order' '1'", 200, 208) +
           trigger_text("trigger_checkpoint", "'order' '2'", 400, 408) +
           trigger_text("trigger_finish", "", 600, 608);
}

/// Runs a lap, and returns what was shown at each checkpoint.
std::vector<Split> splits_shown(Lab& lab, float pace) {
    std::vector<Split> shown;
    execute(lab, "restart");
    for (int tick = 0; tick < 600; ++tick) {
        if (lab.session.tick({{.forward = pace}}).passed_checkpoint) {
            shown.push_back(lab.feature<Racing>().fresh_split().value_or(Split{}));
        }
    }
    return shown;
}

}  // namespace

TEST_CASE("a checkpoint shows its time and the gap to the best, which is kept between visits") {
    Sitting game{split_course_text()};
    const std::vector<Split> first = splits_shown(*game.lab, 0.6F);
    REQUIRE(first.size() == 2);
    CHECK(first[0].time > 0.0);
    CHECK(first[1].time > first[0].time);
    CHECK_FALSE(first[1].gap);

    game.restart();
    for (const float pace : {0.4F, 1.0F}) {
        const std::vector<Split> next = splits_shown(*game.lab, pace);
        REQUIRE(next.size() == 2);
        CHECK(next[0].gap == next[0].time - first[0].time);
        CHECK(next[1].gap == next[1].time - first[1].time);
        CHECK((next[1].gap < 0.0) == (pace == 1.0F));
    }
    CHECK(splits_shown(*game.lab, 1.0F).at(1).gap == 0.0);
}

TEST_CASE("best times are listed by map and tuning, those of 1.0 too") {
    Sitting game{split_course_text()};
    splits_shown(*game.lab, 1.0F);
    execute(*game.lab, "preset quake; sv_maxspeed 250");
    splits_shown(*game.lab, 1.0F);
    std::filesystem::copy(STRAFELAB_SOURCE "/tests/saved/1.0/times", game.folder / "profile/times");
    game.folder.write("profile/times/other.csv", "not a run");

    const std::vector<BestTime> times =
        BestTimes{}.list(game.lab->profile, game.lab->tuner, game.lab->session.map());
    REQUIRE(times.size() == 3);
    CHECK(times[0].map_name == "a.map");
    CHECK(times[0].tuning_name == "default");
    CHECK(times[1].tuning_name == "quake, 1 change");
    CHECK(times[1].seconds == game.lab->feature<Racing>().best_time());
    CHECK_FALSE(times[2].is_of_open_map);
    execute(*game.lab, "times");
    CHECK(game.last_notice() == "lap.map: 0.10 with quake3, 1 change");
}

TEST_CASE("several spots are kept, by number or name") {
    Sitting game;
    const auto x_after = [&game](const std::string& line) {
        execute(*game.lab, line);
        return game.player().origin.x;
    };
    execute(*game.lab, "setpos 100 0 25; savespot; setpos 200 0 25; savespot Ledge");
    CHECK(x_after("setpos 300 0 25; savespot; respawn; loadspot") == 300.0F);
    CHECK(x_after("prevspot") == 200.0F);
    CHECK(x_after("respawn; loadspot") == 200.0F);
    CHECK(x_after("loadspot 1") == 100.0F);
    CHECK(x_after("prevspot") == 300.0F);
    CHECK(x_after("loadspot roof") == 300.0F);
    CHECK_THAT(game.last_notice(), says("no spot is called 'roof'"));

    for (int more = 0; more < 40; ++more) {
        execute(*game.lab, "savespot");
    }
    CHECK(game.lab->feature<Spots>().all().size() == Spots::most);
    CHECK(x_after("loadspot LEDGE") == 200.0F);
}

TEST_CASE("a replay is watched from behind or from anywhere, and is the same replay") {
    Sitting game{split_course_text()};
    Lab& lab = *game.lab;
    game.use_file("record", "run.csv");
    splits_shown(lab, 1.0F);
    const glm::vec3 end = game.player().origin;
    game.use_file("replay", "run.csv");
    const auto eye = [&lab] { return viewpoint_of(lab.session).camera.eye; };

    execute(lab, "camera chase");
    CHECK(eye().x < -90.0F);
    CHECK(eye().x > -100.0F);
    game.wait(1.0);
    CHECK(eye().x < game.player().origin.x - 120.0F);

    const glm::vec3 chasing = eye();
    execute(lab, "camera; pause");
    CHECK(eye() == chasing);
    lab.session.controls.face(0.0F, 90.0F);
    press(lab, "w");
    game.wait(1.0);
    lab.session.controls.release("w");
    CHECK(eye().y == near(chasing.y + 600.0F, 1.0));
    execute(lab, "pause");
    game.wait(10.0);
    CHECK(game.player().origin == end);

    execute(lab, "takeover");
    CHECK(lab.session.controls.yaw() == 0.0F);
    CHECK(eye().x == near(end.x, 1.0));
}

}  // namespace strafelab::test
