#include "lab/features/coaching.hpp"
#include "lab/features/racing.hpp"
#include "run/timeline.hpp"
#include "support/catch.hpp"
#include "support/outdated_run.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {
namespace {

std::vector<PathPoint> uneven_hop() {
    return {{.time = 5.0, .origin = {0, 0, 24}, .on_ground = true},
            {.time = 5.125, .origin = {40, 0, 24}, .on_ground = true},
            {.time = 5.625, .origin = {240, 0, 64}, .yaw = 30.0F},
            {.time = 5.875, .origin = {340, 0, 24}, .on_ground = true},
            {.time = 6.0, .origin = {2000, 0, 24}, .on_ground = true, .teleported = true}};
}

}  // namespace

TEST_CASE("an outdated run is watched from its recorded path with one notice, and taken over") {
    Sitting game{world_text() + start_text() + trigger_text("trigger_start", "", -64, 64) +
                 trigger_text("trigger_finish", "", 600, 608)};
    Lab& lab = *game.lab;
    Run run = outdated_run(lab.session.map().level());
    run.map = game.folder / "a.map";
    run.map_hash = GENERATE(std::string{}, std::string{"0123"});
    save_run(run, game.folder / "a.csv");

    game.use_file("replay", "a.csv");
    CHECK(lab.notices.all().size() == 1);
    CHECK_THAT(game.last_notice(), says("its recorded path is shown"));
    game.wait(1.0);
    for (const std::size_t tick :
         {lab.session.timeline()->tick(), std::size_t{1100}, std::size_t{17}, std::size_t{600}}) {
        CHECK(game.player().origin.x == run.rows[lab.session.timeline()->tick() - 1].results[0]);
        execute(lab, "seek " + std::to_string(tick));
    }
    CHECK(lab.session.game().state().course.time == near((600.0 - 96.0) / 200.0, 0.05));

    execute(lab, "takeover");
    CHECK(lab.session.is_live());
    CHECK(game.player().origin.x == run.rows[599].results[0]);
    CHECK(game.player().velocity.x == run.rows[599].results[3]);
    press(lab, "w");
    game.wait(1.0);
    CHECK(game.player().velocity.x == near(320, 0.01));
}

TEST_CASE("an outdated run is raced from its recorded path, with one notice") {
    Sitting game;
    Run run = outdated_run(game.lab->session.map().level());
    save_run(run, game.folder / "a.csv");
    game.use_file("ghost", "a.csv");
    for (int tick = 0; tick < 100; ++tick) {
        game.lab->session.tick({});
    }
    CHECK(game.lab->notices.all().size() == 1);
    CHECK(game.lab->feature<Racing>().poses(0.0, false).at(0).sample.origin.x ==
          near(run.rows[99].results[0], 1e-3));
}

TEST_CASE("taking over a recorded path inside a new wall frees the player") {
    Sitting game{world_text(box_text({200, -64, 0}, {400, 64, 128})) + start_text()};
    Session& session = game.lab->session;
    session.watch(
        {outdated_run(level_of(world_text() + start_text())), session.map().shared_level()},
        session.map());
    session.seek(110);
    REQUIRE(game.player().origin.x == near(300, 20));
    session.take_over();
    const glm::vec3 origin = game.player().origin;
    CHECK_FALSE(session.game()
                    .scene(Model::standard)
                    .sweep({origin, origin, {{-16, -16, -24}, {16, 16, 32}}})
                    .starts_solid);
}

TEST_CASE("a path with uneven times is watched, plotted, coached and taken over") {
    Sitting game;
    Session& session = game.lab->session;
    session.watch({"a.dem", uneven_hop(), tuning_of("quake"), session.map().shared_level()},
                  session.map());
    CHECK(game.lab->notices.all().empty());
    CHECK(session.timeline()->length() == 4);

    // The view is one tick behind the cursor, and moves evenly through the long tick.
    game.wait(0.5);
    CHECK(session.timeline()->tick() == 2);
    CHECK(viewpoint_of(session).camera.eye.x == near(140, 1e-3));
    CHECK(viewpoint_of(session).angles.y == near(15, 1e-3));
    CHECK(session.recent(9.0).size() == 3);
    CHECK(session.recent(9.0).back().speed == 400.0F);

    game.wait(0.25);
    const Jump* jump = game.lab->feature<Coaching>().last_jump();
    REQUIRE(jump != nullptr);
    CHECK(jump->distance == 300.0F);
    CHECK(jump->gain() == 80.0F);

    session.seek(2);
    session.take_over();
    CHECK(game.player().origin == glm::vec3{240, 0, 64});
    CHECK(game.player().velocity == glm::vec3{400, 0, 80});
    game.wait(2.0);
    CHECK(game.player().on_ground);
    CHECK(game.player().origin.x > 400.0F);
}

TEST_CASE("a path with uneven times is raced by its own clock, and does not glide to a teleport") {
    Sitting game;
    auto& racing = game.lab->feature<Racing>();
    const auto level = game.lab->session.map().shared_level();
    racing.race({"a.dem", uneven_hop(), {}, level});
    const auto x_at = [&racing](double time) {
        return racing.poses(-time, false).at(0).sample.origin.x;
    };
    CHECK(x_at(0.0625) == 20.0F);
    CHECK(x_at(0.375) == 140.0F);
    CHECK(x_at(0.99) == 340.0F);
    CHECK(x_at(1.0) == 2000.0F);

    std::vector<PathPoint> faulty = uneven_hop();
    faulty[2].time = faulty[1].time;
    CHECK_THROWS_WITH(Timeline("a.dem", faulty, {}, level), says("a.dem: point 3"));
    CHECK_THROWS_WITH(Timeline("a.dem", {}, {}, level), says("no path"));
}

}  // namespace strafelab::test
