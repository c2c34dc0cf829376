#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <strafelab/view.hpp>

namespace strafelab::test {

TEST_CASE("lean follows sideways velocity, and tips the head that way") {
    const Settings settings;
    const Camera leaning = camera_of({}, {.velocity = {0, -100, 0}}, 0, 0, settings);
    CHECK(leaning.roll == near(1, 1e-6));
    CHECK(leaning.up.y < 0.0F);
    CHECK(camera_of({}, {.velocity = {0, 900, 0}}, 0, 0, settings).roll == -2.0F);
}

TEST_CASE("at 320 the bob spans -2.56 to 4, and the gun moves only along the view") {
    const Settings settings;
    const Player player{.velocity = {320, 0, 500}};
    View view;
    glm::vec2 span{0.0F};
    for (int tick = 0; tick < 720; ++tick) {
        follow(view, player, {}, settings);
        const Camera eye = camera_of(view, player, 30, 0, settings);
        span = {std::min(span.x, eye.bob), std::max(span.y, eye.bob)};
        REQUIRE(eye.eye.z == near(22 + eye.bob, 1e-5));
        REQUIRE(glm::distance(eye.gun_shift, eye.forward * eye.bob * 0.4F) < 1e-5F);
    }
    CHECK(span.x == near(-2.56, 0.005));
    CHECK(span.y == 4.0F);
}

TEST_CASE("changing the bob's period does not shake the camera") {
    Settings settings;
    const Player player{.velocity = {200, 0, 0}};
    View view;
    for (int tick = 0; tick < 5000; ++tick) {
        follow(view, player, {}, settings);
    }
    const float before = camera_of(view, player, 0, 0, settings).bob;
    settings.sway.bob_cycle = 0.77F;
    CHECK(camera_of(view, player, 0, 0, settings).bob == before);
}

TEST_CASE("the eye lags a step by at most 12 and catches up at cl_stepsmooth") {
    Runner run{EACH_MODEL, {ground(), block({99, -99, 0}, {4000, 99, 16})}};
    run.settings.sway.bob = 0.0F;
    View view;
    const auto lag = [&] {
        return run.player.origin.z + run.settings.body.eye_height - 24 -
               camera_of(view, run.player, 0, 0, run.settings).eye.z;
    };
    while (run.player.origin.z < 30.0F) {
        follow(view, run.player, run.tick(forward), run.settings);
    }
    CHECK(lag() == near(12, 1e-4));
    follow(view, run.player, run.tick(forward), run.settings);
    CHECK(lag() == near(12 - 80 * tick_length(run.settings), 1e-3));
    run.settings.sway.step_smooth = 0.0F;
    follow(view, run.player, {}, run.settings);
    CHECK(lag() == near(0, 1e-4));
}

}  // namespace strafelab::test
