#include "soak/trial.hpp"
#include "support/staging.hpp"

namespace strafelab::test {

TEST_CASE("two players who run at each other stop in the middle, unless one does not collide") {
    Staging game{EACH_MODEL};
    const bool collide = GENERATE(true, false);
    const BodyId first = game.scene.add_player({-200, 0, 24});
    const BodyId second = game.scene.add_player({200, 0, 24}, collide);
    game.scene.set_command(first, {.forward = 1});
    game.scene.set_command(second, {.forward = 1, .yaw = 180});
    game.run(collide ? 3.0F : 1.2F);
    if (collide) {
        CHECK(game.foot(second).x - game.foot(first).x ==
              near(game.scene.settings().body.width + 0.2, 0.2));
        CHECK(game.foot(first).x + game.foot(second).x == near(0, 17));
    } else {
        CHECK(game.foot(first).x > game.foot(second).x + 32.0F);
    }
}

TEST_CASE("neither the first player nor the last usually wins a tie") {
    int first_wins = 0;
    for (int delay = 0; delay < 20; ++delay) {
        Staging game;
        const BodyId first = game.scene.add_player({-100, 0, 24});
        const BodyId second = game.scene.add_player({100, 0, 24});
        game.run((static_cast<float>(delay) + 9.5F) * tick_length(game.scene.settings()));
        game.scene.set_command(first, {.forward = 1});
        game.scene.set_command(second, {.forward = 1, .yaw = 180});
        game.run(1);
        first_wins += game.foot(first).x + game.foot(second).x > 0.0F ? 1 : 0;
    }
    CHECK(first_wins == 10);
}

TEST_CASE(
    "players and crates ride a lift stacked, up and down, in whatever order they were added") {
    Staging game{EACH_MODEL};
    const BodyId lift = game.scene.add_mover(slab({-64, -64, 0}, {64, 64, 8}));
    const bool top_first = GENERATE(false, true);
    const BodyId early = game.scene.add_player({0, 0, top_first ? 200 : 40});
    const BodyId crate = game.crate({0, 0, 105});
    const BodyId late = game.scene.add_player({0, 0, top_first ? 40 : 200});
    const BodyId top = top_first ? early : late;
    game.run(1);
    CHECK(game.scene.events_of(top).ground.body == crate);
    const float height = game.foot(top).z;
    for (const glm::vec3 goal : {glm::vec3{100, 0, 300}, glm::vec3{0, 50, 0}}) {
        game.scene.move_to(lift, {goal}, 150);
        game.run(2.5F);
        CHECK(game.scene.body(lift).placement.position == goal);
        CHECK(glm::distance(game.foot(top), goal + height * glm::vec3{0, 0, 1}) < 0.5F);
    }
    CHECK(game.events.empty());
}

TEST_CASE("a lift waits while the top of its stack is under a roof, and says who blocks it") {
    Staging game{EACH_MODEL, {Brush::box({{-99, -99, 200}, {99, 99, 210}})}};
    const BodyId lift = game.scene.add_mover(slab({-64, -64, 0}, {64, 64, 8}));
    const BodyId bottom = game.scene.add_player({0, 0, 40});
    const BodyId top = game.scene.add_player({0, 0, 120});
    game.run(1);
    game.scene.move_to(lift, {{0, 0, 100}}, 100);
    game.run(2);
    CHECK(game.scene.body(top).bounds.max.z == near(198, 2));
    CHECK(game.count(SceneEvent::Kind::blocked, bottom) > 0);
    CHECK(game.scene.events_of(bottom).squeezed_by == lift);

    game.scene.remove(top);
    game.run(2);
    CHECK(game.scene.body(lift).placement.position.z == 100.0F);
}

TEST_CASE("a wall pushes a row of players and crates ahead of it, each only once") {
    Staging game{EACH_MODEL};
    const BodyId pusher = game.scene.add_mover(slab({-8, -99, 1}, {0, 99, 99}), {{-100, 0, 0}});
    const BodyId front = game.scene.add_player({100, 0, 24});
    game.crate({30, 0, 0});
    game.scene.add_player({-50, 0, 24});
    game.scene.move_to(pusher, {{200, 0, 0}}, 100);
    game.run(4);
    const float width = game.scene.settings().body.width;
    CHECK(game.foot(front).x == near(200 + 1.5F * width + 48 + 3, 3));
}

TEST_CASE(
    "in random crowds nothing overlaps, passes through a wall or plays otherwise once loaded") {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        CHECK(random_scene_trial(seed).fault.empty());
    }
}

}  // namespace strafelab::test
