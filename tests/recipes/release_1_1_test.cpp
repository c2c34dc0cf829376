#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/scenes.hpp"

#include <strafelab/mover.hpp>
#include <strafelab/save.hpp>
#include <strafelab/view.hpp>

#include <glm/glm.hpp>

#include <deque>

namespace strafelab::test::release_1_1 {
namespace {

#include "recipes/release_1_1.inc"

}  // namespace

TEST_CASE("1.1's recipe: a platform") {
    const bool has_roof = GENERATE(false, true);
    const float roof = has_roof ? 150.0F : 999.0F;
    Runner runner{EACH_MODEL, {block({-99, -99, roof}, {99, 99, 1000})}};
    Platform platform;
    Command command;
    float highest = 0.0F;
    for (float time = 0.0F; time < 6.0F; time += tick_length(runner.settings)) {
        const Events events = platform.tick(runner.player, command, runner.settings, runner.world);
        REQUIRE((time < 0.1F || events.ground.body == 1));
        highest = std::max(highest, runner.player.origin.z);
    }
    CHECK(highest == near(has_roof ? roof - player_box(runner.settings, false).max.z : 224.0F, 3));
    CHECK(command.yaw == near(20.0F * platform.clock, 2));
}

TEST_CASE("1.1's recipe: a ladder") {
    Runner runner{EACH_MODEL, {}};
    runner.world = tower();
    runner.until({.forward = 1, .pitch = -30},
                 [&] { return runner.player.origin.x > 200.0F && runner.player.on_ground; });
    CHECK(runner.player.origin.z == near(224, 0.3));
}

TEST_CASE("1.1's recipe: a dash") {
    Runner runner{EACH_MODEL, {ground()}};
    runner.hold({}, 0.2F);
    dash(runner.player, 90);
    runner.hold({}, 0.1F);
    CHECK(runner.player.velocity.y == near(700, 0.2));
    CHECK(runner.player.origin.y == near(70, 12));
}

TEST_CASE("1.1's recipe: a portal") {
    Runner runner{"default", {ground(), block({900, -99, 0}, {1100, 99, 200})}};
    Command command = forward;
    runner.hold(command, 1);
    CHECK_FALSE(pass_portal(runner.player, command, {1000, 0, standing}, 90, runner.settings,
                            runner.world));
    CHECK(pass_portal(runner.player, command, {-1000, 0, standing}, 90, runner.settings,
                      runner.world));
    runner.hold(command, 1);
    CHECK(glm::distance(runner.player.origin, {-1000, 320, standing}) < 0.1F);
}

TEST_CASE("1.1's recipe: flipped gravity") {
    Runner runner{EACH_MODEL, {ground(), block({-99, -99, 200}, {99, 99, 220}).with_body(5)}};
    runner.hold({}, 0.2F);
    const UpsideDown upside_down{runner.world};
    REQUIRE(flip(runner.player, runner.settings, upside_down));
    Events events;
    for (int tick = 0; tick < 200; ++tick) {
        // Source's models hover up to 2 units above a floor until they walk.
        events = step(runner.player, {.forward = tick < 199 ? 0.0F : 1.0F}, runner.settings,
                      upside_down);
    }
    CHECK(events.ground.body == 5);
    CHECK(over(runner.player.origin).z == near(176, 0.3));

    REQUIRE(flip(runner.player, runner.settings, runner.world));
    runner.hold({}, 2);
    CHECK(runner.player.origin.z == near(24, 0.3));
}

TEST_CASE("1.1's recipe: pushing a crate") {
    Runner runner{EACH_MODEL, {ground(), block({300, -99, 0}, {320, 99, 200})}};
    Crate crate;
    for (int tick = 0; tick < 600; ++tick) {
        crate.tick(runner.player, forward, runner.settings, runner.world);
    }
    CHECK(crate.mover.to.position.x == near(276, 0.1));
    CHECK(runner.player.origin.x == near(252 - runner.settings.body.width / 2, 0.4));
}

TEST_CASE("1.1's recipe: rollback") {
    constexpr std::size_t lag = 9;
    Runner server{EACH_MODEL, {}};
    server.world = tower();
    Prediction client{server.player};
    Dice dice{2};
    Command command;
    std::vector<std::vector<std::uint8_t>> sent;
    for (std::size_t tick = 0; tick < 300; ++tick) {
        dice.fidget(command);
        if (tick == 100) {
            dash(server.player, 180);
        }
        server.tick(command);
        sent.push_back(save_player(server.player));
        client.tick(command, server.settings, server.world);
        if (tick >= lag) {
            client.correct(sent[tick - lag], lag, server.settings, server.world);
        }
        REQUIRE((client.player == server.player) == (tick < 100 || tick >= 100 + lag));
    }
}

TEST_CASE("1.1's recipe: drawing between ticks") {
    const Runner runner{"default", {ground()}};
    Frames frames{runner.player};
    float last = 0.0F;
    for (int frame = 0; frame < 400; ++frame) {
        const float x = frames.frame(0.005F, forward, runner.settings, runner.world).eye.x;
        REQUIRE((frame < 100 || x - last == near(320 * 0.005, 0.01)));
        last = x;
    }
}

}  // namespace strafelab::test::release_1_1
