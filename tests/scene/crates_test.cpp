#include "support/staging.hpp"

namespace strafelab::test {

TEST_CASE("a crate is pushed at a steady speed, at any tick rate, and falls past a ledge") {
    Staging game{EACH_MODEL, {Brush::box({{500, -999, -316}, {2000, 999, -300}})}};
    Settings settings = game.scene.settings();
    settings.tick_rate = GENERATE(15.0F, 72.0F, 250.0F);
    game.scene.set_settings(settings);
    const BodyId crate = game.crate({100, 0, 0});
    const BodyId player = game.scene.add_player({0, 0, 24});
    game.scene.set_command(player, {.forward = 1});
    game.run(1.5F);
    for (int tick = 0; tick < 20; ++tick) {
        const float before = game.foot(crate).x;
        game.scene.step();
        CAPTURE(settings.model, settings.tick_rate);
        REQUIRE((game.foot(crate).x - before) / tick_length(settings) == near(100, 0.1));
        REQUIRE(game.scene.player(player).velocity.x == 100.0F);
    }
    for (int left = 60; left > 0 && game.foot(crate).z > -1.0F; --left) {
        game.run(0.1F);
    }
    game.scene.set_command(player, {});
    game.run(2);
    CHECK(game.foot(crate).z == near(-300, 0.1));
}

TEST_CASE("two players push no faster than one, and a push moves a row and a stack") {
    Staging game;
    const BodyId wide = game.scene.add_crate({{40, -50, 0}, {80, 50, 64}}, {.push_speed = 50});
    const BodyId ahead = game.crate({110, 0, 0});
    const BodyId above = game.crate({60, 0, 65});
    for (const float y : {-20.0F, 20.0F}) {
        game.scene.set_command(game.scene.add_player({0, y, 24}), {.forward = 1});
    }
    game.run(1);
    const float before = game.foot(wide).x;
    game.run(2);
    CHECK(game.foot(wide).x - before == near(100, 1));
    CHECK(game.foot(above).x == near(game.foot(wide).x, 1));
    CHECK(game.foot(ahead).x - game.foot(wide).x == near(44.5, 0.5));
}

TEST_CASE("a crate slides as far as its friction and the floor's allow") {
    const float floor_friction = GENERATE(1.0F, 0.5F);
    Staging game{
        "default",
        {Brush::box({{-999, -99, 0}, {499, 99, 8}}).with_surface({.friction = floor_friction})}};
    const BodyId crate = game.crate({0, 0, 8}, {.friction = 0.5F});
    game.scene.launch(crate, {400, 0, 0});
    game.run(3);
    CHECK(game.foot(crate).x == near(400 * 400 / (2 * 800 * 0.5 * floor_friction), 4));
    CHECK(game.scene.body(crate).velocity == glm::vec3{0.0F});
}

TEST_CASE("a stack comes to rest, and falls when what it stands on is taken away") {
    Staging game;
    const BodyId bottom = game.crate({0, 0, 20});
    const BodyId middle = game.crate({10, 0, 100});
    const BodyId top = game.crate({0, 10, 200});
    game.run(2);
    CHECK(game.foot(top).z == near(96, 0.2));
    if (GENERATE(false, true)) {
        game.scene.remove(bottom);
    } else {
        REQUIRE(game.scene.teleport(bottom, {300, 0, 24}));
    }
    game.run(1);
    CHECK(game.foot(middle).z == near(0, 0.2));
    CHECK(game.foot(top).z == near(48, 0.2));
}

TEST_CASE("a crate is pushed up a ramp and stays on it, and slides off a steep one") {
    const auto slope = [](float length) {
        return Brush::hull({{100, -99, 0},
                            {100, 99, 0},
                            {100 + length, -99, 0},
                            {100 + length, 99, 0},
                            {100 + length, -99, 100},
                            {100 + length, 99, 100}});
    };
    Staging gentle{"default", {slope(300)}};
    const BodyId crate = gentle.crate({60, 0, 0});
    const BodyId player = gentle.scene.add_player({0, 0, 24});
    gentle.scene.set_command(player, {.forward = 1});
    gentle.run(2);
    gentle.scene.remove(player);
    gentle.run(2);
    CHECK(gentle.foot(crate).z == near(56, 8));

    Staging steep{"default", {slope(50)}};
    const BodyId dropped = steep.crate({120, 0, 120});
    steep.run(3);
    CHECK(steep.foot(dropped).z == near(0, 0.2));
}

TEST_CASE("a trigger reports what enters and leaves it, once each and at any speed") {
    Staging game;
    Settings settings = game.scene.settings();
    set_cvar(settings, "sv_maxvelocity", "100000");
    game.scene.set_settings(settings);
    const BodyId thin = game.scene.add_trigger({{0, -999, 0}, {0, 999, 999}});
    const float speed = GENERATE(400.0F, 50000.0F);
    const BodyId body =
        GENERATE(false, true) ? game.crate({-100, 0, 300}) : game.scene.add_player({-100, 0, 300});
    game.scene.launch(body, {speed, 0, 0});
    game.run(0.5F);
    REQUIRE(game.events.size() == 2);
    CHECK(game.events[0].kind == SceneEvent::Kind::entered);
    CHECK(game.events[1].kind == SceneEvent::Kind::left);
    CHECK((game.events[1].body == body && game.events[1].other == thin));

    // A teleport goes round it.
    REQUIRE(game.scene.teleport(body, {-100, 0, 300}));
    game.scene.launch(body, {0, 0, 0});
    game.run(0.1F);
    CHECK(game.events.size() == 2);
}

TEST_CASE("a trigger that is added, moved or removed reports the sleeping crate in it") {
    Staging game;
    const BodyId crate = game.crate({0, 0, 0});
    game.run(1);
    const BodyId plate = game.scene.add_trigger({{-9, -9, 0}, {9, 9, 2}});
    game.run(0.1F);
    CHECK(game.scene.occupants(plate) == std::vector{crate});
    for (const float x : {300.0F, 0.0F}) {
        REQUIRE(game.scene.teleport(plate, {x, 0, 1}));
        game.run(0.1F);
    }
    game.scene.remove(GENERATE(false, true) ? plate : crate);
    game.run(0.1F);
    CHECK(game.count(SceneEvent::Kind::entered, crate) == 2);
    CHECK(game.count(SceneEvent::Kind::left, crate) == 2);
}

}  // namespace strafelab::test
