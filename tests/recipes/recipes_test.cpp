#include "support/dice.hpp"
#include "support/scenes.hpp"
#include "support/staging.hpp"

#include <strafelab/view.hpp>

#include <glm/glm.hpp>

#include <deque>
#include <map>

namespace strafelab::test::manual {
namespace {

// The code of docs/recipes.md.
#include "recipes.inc"

}  // namespace

TEST_CASE("recipe: a platform") {
    Staging game{EACH_MODEL};
    const BodyId platform = game.scene.add_mover(slab({-64, -64, 0}, {64, 64, 8}));
    const BodyId player = game.scene.add_player({30, 0, 33});
    game.run(0.2F);
    float goal = 0.0F;
    float highest = 0.0F;
    for (float time = 0.0F; time < 4.5F; time += tick_length(game.scene.settings())) {
        run_platform(game.scene, platform, goal);
        game.scene.step();
        REQUIRE(game.scene.events_of(player).ground.body == platform);
        highest = std::max(highest, game.foot(player).z);
    }
    CHECK(highest == near(208, 0.3));
    CHECK(game.foot(player).y == near(30, 1));
}

TEST_CASE("recipe: a crate on a pressure plate") {
    Staging game;
    const BodyId plate = game.scene.add_trigger({{400, -32, 0}, {464, 32, 2}});
    const BodyId door = game.scene.add_mover(slab({0, 200, 0}, {16, 300, 128}));
    const BodyId player = game.scene.add_player({0, 0, 24});
    add_puck(game.scene, {50, 0, 0});
    game.scene.set_command(player, {.forward = 1});
    game.run(0.1F);
    game.scene.remove(player);
    for (int tick = 0; tick < 300; ++tick) {
        run_plate(game.scene, plate, door);
        game.scene.step();
    }
    CHECK(game.scene.body(door).placement.position.z == 128.0F);
}

TEST_CASE("recipe: players among players") {
    Staging game;
    const std::array players{game.scene.add_player({0, 0, 24}), game.scene.add_player({0, 0, 100})};
    float highest = 0.0F;
    for (int tick = 0; tick < 72; ++tick) {
        game.scene.step();
        bounce_off_heads(game.scene, players);
        highest = std::max(highest, game.foot(players[1]).z);
    }
    CHECK(highest == near(56 + 400.0F * 400.0F / (2 * 800.0F), 4));
}

TEST_CASE("recipe: a ladder") {
    Runner runner{EACH_MODEL, {}};
    runner.world = tower();
    runner.until({.forward = 1, .pitch = -30},
                 [&] { return runner.player.origin.x > 200.0F && runner.player.on_ground; });
    CHECK(runner.player.origin.z == near(224, 0.3));
}

TEST_CASE("recipe: a dash") {
    Staging game{EACH_MODEL};
    const BodyId player = game.scene.add_player({0, 0, 24});
    game.scene.set_command(player, {.yaw = 90});
    game.run(0.2F);
    dash(game.scene, player);
    game.run(0.1F);
    CHECK(game.scene.player(player).velocity.y == near(700, 0.2));
}

TEST_CASE("recipe: a portal from a floor to a wall") {
    Staging game{EACH_MODEL};
    const Portal portal{
        game.scene.add_trigger({{-32, -32, 0}, {32, 32, 1}}), {-1000, 0, 300}, {0, 1, 0}};
    const std::array traveller{GENERATE(false, true) ? game.crate({0, 0, 400})
                                                     : game.scene.add_player({0, 0, 424})};
    float fastest_fall = 0.0F;
    for (int tick = 0; tick < 200 && game.foot(traveller[0]).x > -999.0F; ++tick) {
        fastest_fall = std::max(fastest_fall, -game.scene.body(traveller[0]).velocity.z);
        portal.step(game.scene, traveller);
    }
    REQUIRE(fastest_fall > 700.0F);
    const glm::vec3 velocity = game.scene.body(traveller[0]).velocity;
    CHECK(velocity.y == fastest_fall);
    CHECK(velocity.z == 0.0F);
}

TEST_CASE("recipe: rollback of a whole scene") {
    constexpr std::size_t lag = 9;
    Staging server{EACH_MODEL};
    const BodyId own = server.scene.add_player({0, 0, 24});
    const BodyId crate = server.crate({60, 0, 0});
    Prediction client{server.scene, own};
    Dice dice{2};
    Command command;
    std::vector<std::vector<std::uint8_t>> sent;
    for (std::size_t tick = 0; tick < 200; ++tick) {
        dice.fidget(command);
        if (tick == 100) {
            server.scene.launch(crate, {0, 0, 300});
        }
        server.scene.set_command(own, command);
        server.scene.step();
        sent.push_back(server.scene.save());
        client.tick(command);
        if (tick >= lag) {
            client.correct(sent[tick - lag], lag);
        }
        REQUIRE((client.scene.hash() == server.scene.hash()) == (tick < 100 || tick >= 100 + lag));
    }
}

TEST_CASE("recipe: drawing between ticks") {
    Staging game;
    const BodyId own = game.scene.add_player({-1000, 0, 24});
    Frames frames{game.scene, own};
    float last = 0.0F;
    for (int frame = 0; frame < 400; ++frame) {
        const float x = frames.frame(0.005F, forward).eye.x;
        REQUIRE((frame < 100 || x - last == near(320 * 0.005, 0.01)));
        last = x;
    }
}

TEST_CASE("recipe: flipped gravity") {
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

}  // namespace strafelab::test::manual
