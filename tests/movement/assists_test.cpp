#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <strafelab/view.hpp>

namespace strafelab::test {
namespace {

const Command jumping{.jump = true};

/// Whether a run and a jump at a ledge end on it.
bool reaches(float height, const Settings::Assists& assists, bool crouches) {
    Runner runner{"default", {ground(), block({110, -99, 0}, {4000, 99, height})}};
    runner.settings.assists = assists;
    runner.player.velocity.x = 250.0F;
    runner.tick({.forward = 1, .jump = true});
    runner.hold({.forward = 1, .crouch = crouches}, 1.5F);
    return runner.player.origin.z > height;
}

}  // namespace

TEST_CASE("coyote time lets one late jump count") {
    const float rate = GENERATE(30.0F, 72.0F, 250.0F);
    const auto jumps_after = [rate](float coyote_time, float seconds) {
        Runner runner{"default", {block({-99, -99, -8}, {99, 99, 0})}};
        runner.settings.tick_rate = rate;
        runner.settings.assists.coyote_time = coyote_time;
        runner.hold({}, 0.1F);
        runner.until(forward, [&] { return !runner.player.on_ground; });
        runner.hold(forward, seconds);
        const bool jumped = runner.tick(jumping).jumped;
        runner.tick();
        CHECK_FALSE(runner.tick(jumping).jumped);
        return jumped;
    };
    CHECK_FALSE(jumps_after(0.0F, 0.0F));
    CHECK(jumps_after(0.2F, 0.16F));
    CHECK_FALSE(jumps_after(0.2F, 0.2F));
}

TEST_CASE("air jumps take fresh presses, and come back on landing") {
    Runner runner{"default", {ground()}};
    runner.settings.assists = {.coyote_time = 0.2F, .air_jumps = 2};
    for (int round = 0; round < 2; ++round) {
        int jumps = 0;
        const auto count = [&jumps](const Events& events) { jumps += events.jumped ? 1 : 0; };
        runner.hold(jumping, 0.1F, count);
        CHECK(jumps == 1);
        for (int press = 0; press < 4; ++press) {
            runner.tick();
            runner.hold(jumping, 0.1F, count);
        }
        CHECK(jumps == 3);
        runner.hold({}, 2);
    }
}

TEST_CASE("sprinting multiplies the top speed, but not in a crouch") {
    const auto top_speed = [](float sprint, const Command& command) {
        Runner runner{"default", {ground()}};
        runner.settings.assists.sprint = sprint;
        runner.hold(command, 3);
        return runner.speed();
    };
    CHECK(top_speed(1.0F, {.forward = 1, .sprint = true}) == near(320, 0.01));
    CHECK(top_speed(1.5F, {.forward = 1, .sprint = true}) == near(480, 0.01));
    CHECK(top_speed(1.5F, forward) == near(320, 0.01));
    CHECK(top_speed(1.5F, {.forward = 1, .crouch = true, .sprint = true}) == near(100, 0.01));
}

TEST_CASE("a proportional stick gives its share of the top speed") {
    const float tilt = GENERATE(0.02F, 0.1F, 0.11F, 0.5F, 0.9F, 1.0F);
    const float angle = GENERATE(0.0F, 40.0F, 90.0F);
    Runner runner{GENERATE("default", "modern"), {ground()}};
    runner.settings.assists.analog = true;
    runner.hold({.forward = tilt * sin_cos(angle).cos, .side = tilt * sin_cos(angle).sin}, 1);
    CHECK(runner.speed() == near(tilt * runner.settings.ground.max_speed, 0.01));
}

TEST_CASE("the slope limit parts what is walked up from what is slid down") {
    const char* preset_name = GENERATE("default", "modern");
    const float limit = GENERATE(15.0F, 30.0F, 50.0F, 65.0F);
    const float yaw = GENERATE(0.0F, 25.0F);
    CAPTURE(preset_name, limit, yaw);
    const auto on_slope = [&](float degrees, glm::vec3 start) {
        Runner runner{preset_name, {ground(), ramp(degrees, 0, 1500)}, start};
        runner.settings.assists.max_slope = limit;
        return runner;
    };
    Runner walker = on_slope(limit, {-100, 0, standing});
    walker.hold({.forward = 1, .yaw = yaw}, 4,
                [&](const Events&) { REQUIRE(walker.player.on_ground); });
    CHECK(walker.player.origin.x > 400.0F);

    Runner stopped = on_slope(limit + 2.0F, {-100, 0, standing});
    stopped.hold({.forward = 1, .yaw = yaw}, 4);
    CHECK(stopped.player.origin.z < 25.0F);

    Runner dropped = on_slope(limit + 2.0F, {100, 0, 30.0F + 116.0F * slope_of(limit + 2.0F)});
    dropped.hold({.forward = 1, .yaw = yaw}, 4);
    CHECK(dropped.player.origin.z < 25.0F);
}

TEST_CASE("stepping in the air and crouch-jumping each reach higher ledges") {
    CHECK(reaches(60, {}, false));
    CHECK_FALSE(reaches(48, {.air_step = false}, false));
    CHECK_FALSE(reaches(48, {.air_step = false}, true));
    CHECK(reaches(44, {.air_step = false}, false));
    CHECK(reaches(60, {.crouch_jump = true, .air_step = false}, true));
    CHECK_FALSE(reaches(63, {.crouch_jump = true, .air_step = false}, true));
}

TEST_CASE("a crouch-jump leaves the eye on its arc") {
    Runner plain{"modern", {ground()}};
    Runner tucked = plain;
    View plain_view;
    View tucked_view;
    for (int tick = 0; tick < 60; ++tick) {
        const bool jump = tick == 5;
        follow(plain_view, plain.player, plain.tick({.jump = jump}), plain.settings);
        follow(tucked_view, tucked.player,
               tucked.tick({.jump = jump, .crouch = tick > 8 && tick < 30}), tucked.settings);
        REQUIRE(camera_of(tucked_view, tucked.player, 0, 0, tucked.settings).eye.z ==
                near(camera_of(plain_view, plain.player, 0, 0, plain.settings).eye.z, 0.01));
    }
}

TEST_CASE("the modern player is 1.8 m tall, and sprints at 8 m/s") {
    Runner runner{"modern", {ground()}};
    CHECK(runner.settings.body.height * 0.0254 == near(1.8, 1e-4));
    runner.hold({.forward = 1, .sprint = true}, 1);
    CHECK(runner.speed() * 0.0254 == near(8.0, 1e-3));
}

TEST_CASE("the games' models ignore the assists") {
    Runner plain{GENERATE("doom", "quakeworld", "source"), {ground(), ramp(30, 100, 300)}};
    Runner assisted = plain;
    assisted.settings.assists = {0.5F, 3, 2.0F, 10.0F, true, false, true};
    for (int tick = 0; tick < 400; ++tick) {
        const Command command{
            .forward = 0.5F, .jump = tick % 20 == 0, .crouch = tick % 50 > 40, .sprint = true};
        plain.tick(command);
        assisted.tick(command);
    }
    CHECK(assisted.player == plain.player);
}

}  // namespace strafelab::test
