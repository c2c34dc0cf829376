#include "lab/features/recorder.hpp"
#include "lab/session/camera.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {

TEST_CASE("the same commands at any frame rate give the same state on every tick") {
    const auto played_at = [](int frames_per_second) {
        Sitting game;
        execute(*game.lab, "sv_autohop 1");
        game.use_file("record", "a.csv");
        for (const char* key : {"w", "d", "space"}) {
            press(*game.lab, key);
        }
        for (int frame = 0; frame < 3 * frames_per_second; ++frame) {
            game.lab->advance(1.0 / frames_per_second);
        }
        Run run = *game.lab->feature<Recorder>().run();
        CHECK(run.rows.size() == near(216, 1));
        run.rows.resize(215);
        run.map.reset();
        return run_text(run);
    };
    CHECK(played_at(GENERATE(30, 144, 500)) == played_at(72));
}

TEST_CASE("a frame of five seconds is followed by no burst of ticks") {
    Sitting game;
    CHECK(game.lab->advance(5.0).size() == 1);
    CHECK(game.lab->advance(1.0 / 64.0).size() == 1);
}

TEST_CASE("a machine that draws three frames a second still plays at most of full speed") {
    Sitting game;
    game.lab->advance(1.0 / 3.0);
    CHECK(game.lab->advance(1.0 / 3.0).size() == near(18, 1));
}

TEST_CASE("the picture moves between ticks, and the view turns without one") {
    Sitting game;
    execute(*game.lab, "tick_rate 10; cl_bob 0");
    press(*game.lab, "w");
    game.wait(2.0);
    const float before = viewpoint_of(game.lab->session).camera.eye.x;
    game.wait(1.0 / 64.0);
    CHECK(viewpoint_of(game.lab->session).camera.eye.x - before == near(5.0, 0.01));
    game.lab->session.controls.face(0.0F, 90.0F);
    CHECK(viewpoint_of(game.lab->session).camera.forward == glm::vec3{0, 1, 0});
}

TEST_CASE("a spot saved in mid-air is followed by the same path, bit for bit") {
    Sitting game;
    execute(*game.lab,
            std::string{"preset "} + EACH_MODEL + "; sv_maxspeed 600; cl_forwardspeed 600");
    for (int tick = 0; tick < 100; ++tick) {
        game.lab->session.tick({{.forward = 1.0F, .jump = tick > 95}});
    }
    REQUIRE_FALSE(game.player().on_ground);
    const auto path = [&] {
        std::vector<glm::vec3> points;
        for (int tick = 0; tick < 200; ++tick) {
            game.lab->session.tick(
                {{.side = 1.0F, .jump = tick % 9 < 4, .yaw = static_cast<float>(-tick)}});
            points.push_back(game.player().origin);
        }
        return points;
    };
    execute(*game.lab, "savespot");
    const std::vector<glm::vec3> first = path();
    execute(*game.lab, "loadspot");
    CHECK(path() == first);
}

}  // namespace strafelab::test
