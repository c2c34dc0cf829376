#include "support/catch.hpp"
#include "support/scenes.hpp"
#include "tools/measure/fit.hpp"
#include "tools/measure/predict.hpp"

namespace strafelab::test {

TEST_CASE("Quake measures as its rules say") {
    const Settings quake = preset("quake");
    Measurer measurer{quake};
    const auto [figure, value, margin] = GENERATE(
        table<Figure, double, double>({{Figure::top_speed, 320, 0.01},
                                       {Figure::time_to_top_speed, 10 / 72.0, 1e-4},
                                       {Figure::stop_time, 39 / 72.0, 1e-4},
                                       {Figure::stop_distance, 63.75, 0.01},
                                       {Figure::jump_height, 43.70, 0.01},
                                       {Figure::air_time, 48 / 72.0, 1e-4},
                                       {Figure::jump_gap, 320 * 48 / 72.0 + 32, 320 / 72.0},
                                       {Figure::max_step, 18, 0.125},
                                       {Figure::max_ledge, 43.70, 0.125}}));
    CHECK(measurer.measure(figure).value_or(-1.0F) == near(value, margin));
}

TEST_CASE("one Quake Live jump reaches a higher ledge than one of Quake III") {
    const auto [name, height] =
        GENERATE(table<const char*, float>({{"quake3", 66}, {"quakelive", 69}}));
    CHECK(std::floor(Measurer{preset(name)}.measure(Figure::max_ledge).value_or(0.0F)) == height);
}

TEST_CASE("what never happens has no figure") {
    Settings settings;
    settings.ground.friction = 0.0F;
    settings.air.gravity = 0.0F;
    Measurer measurer{settings};
    CHECK_FALSE(measurer.measure(Figure::stop_distance));
    CHECK_FALSE(measurer.measure(Figure::air_time));
}

TEST_CASE("a fit gives its figures within 1%, and changes only what may vary") {
    const Tuning start = tuning_of(GENERATE("default", "quake", "quakeworld", "quake2", "halflife",
                                            "source", "cpm", "quakelive"));
    const std::array goals{parse_goal("stop_distance=40"), parse_goal("jump_height=60")};
    const Fit found = fit(start, goals, {"sv_friction", "sv_jumpspeed"});
    CHECK(found.met);
    Measurer measurer{found.tuning.settings};
    CHECK(measurer.measure(Figure::stop_distance).value_or(0.0F) == near(40, 0.4));
    CHECK(measurer.measure(Figure::jump_height).value_or(0.0F) == near(60, 0.6));
    CHECK(differences(start, found.tuning).size() == 2);
}

TEST_CASE("a fit that cannot be met says so, and a bad goal is refused") {
    const std::array goals{parse_goal("jump_height=60")};
    CHECK_FALSE(fit({}, goals, {"sv_friction"}).met);
    CHECK_THROWS_WITH(fit({}, goals, {"sv_fricton"}), says("did you mean 'sv_friction'"));
    CHECK_THROWS_WITH(parse_goal("jump_hight=1"), says("did you mean 'jump_height'"));
    CHECK_THROWS_WITH(parse_goal("jump_height=inf"), says("'inf'"));
}

TEST_CASE("a fit leaves other figures where they were, and lists those that moved") {
    const auto [goal, kept, moved] = GENERATE(table<std::string, std::vector<Figure>, std::string>(
        {{"stop_distance=18",
          {Figure::top_speed, Figure::time_to_top_speed, Figure::crouch_speed, Figure::edge_speed},
          "stop_time moved from 0.542 s"},
         {"jump_gap=150", {Figure::top_speed, Figure::jump_height}, "air_time moved"}}));
    const Fit found = fit({}, std::array{parse_goal(goal)}, {});
    CHECK(found.met);
    for (const Figure figure : kept) {
        CAPTURE(info_of(figure).name);
        CHECK(is_near(Measurer{found.tuning.settings}.measure(figure),
                      Measurer{Settings{}}.measure(figure).value_or(0.0F)));
    }
    CHECK_THAT(found.report.at(1), says(moved));
}

TEST_CASE("a time between two ticks is fitted to the nearer, and says so") {
    const Fit found = fit({}, std::array{parse_goal("time_to_top_speed=90ms")}, {});
    CHECK(found.met);
    CHECK_THAT(found.report.at(0), says("is 0.083 s") && says("nearest whole tick"));
}

TEST_CASE("a goal may be in metres") {
    CHECK(parse_goal("top_speed=7,5 m/s", 0.025F).value == near(300, 0.001));
    CHECK(parse_goal("top_speed=5m", 0.025F).value == near(200, 0.001));
    CHECK(parse_goal("jump_height=150cm", 0.025F).value == near(60, 0.001));
    CHECK_THROWS_WITH(parse_goal("air_time=2m"), says("in s or ms, found '2m'"));
}

TEST_CASE("friction that beats a crouch or holds a player at a drop is measured and warned of") {
    Settings settings;
    CHECK(crawl_warnings(settings).empty());
    settings.ground.friction = 8.0F;
    settings.ground.stop_speed = 150.0F;
    Measurer measurer{settings};
    CHECK(measurer.measure(Figure::crouch_speed).value_or(0.0F) == near(10 * 100 / 72.0, 0.01));
    CHECK(measurer.measure(Figure::edge_speed).value_or(0.0F) == near(10 * 320 / 16.0, 0.1));
    CHECK(crawl_warnings(settings).size() == 2);

    settings.ground.friction = 13.0F;
    settings.ground.stop_speed = 346.0F;
    REQUIRE(crawl_warnings(settings).size() == 1);
    CHECK_THAT(crawl_warnings(settings)[0], says("Running reaches only 44 of"));
}

TEST_CASE("the predicted arc ends where the jump lands") {
    Runner run{EACH_MODEL, {ground()}};
    run.hold(forward, 1.0F);
    const glm::vec3 predicted = predict_arc(run.player, forward, run.settings, run.world).back();
    run.hop(forward);
    CHECK(predicted.x == near(run.player.origin.x, 0.01));
}

TEST_CASE("the strafe guide's best angle gains what the formula says") {
    const Runner run{"quakeworld", {}, zero_vector, {400, 0, 0}};
    const std::vector<StrafeGain> gains =
        strafe_gains(run.player, {.side = -1.0F}, run.settings, run.world, 45);
    const StrafeGain best = *std::max_element(
        gains.begin(), gains.end(), [](const auto& a, const auto& b) { return a.gain < b.gain; });
    CHECK(best.turn == 0.0F);
    CHECK(best.gain == near(std::hypot(400.0, 30.0) - 400.0, 0.001));
}

}  // namespace strafelab::test
