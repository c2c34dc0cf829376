#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

struct CheckValues {
    const char* preset;
    float tick_rate;
    float jump_height;
    int jump_ticks;
    int ticks_to_top;
    int ticks_to_stop;
    float stop_distance;
};

std::vector<Brush> pool() {
    return {block({-512, -512, -300}, {512, 512, -256}), block({64, -512, -256}, {1024, 512, 8}),
            block({-512, -512, -256}, {64, 512, 0}, Contents::water)};
}

}  // namespace

TEST_CASE("each game has the check values of its rules") {
    const CheckValues expected =
        GENERATE(values<CheckValues>({{"quake", 72, 43.70F, 48, 10, 39, 63.75F},
                                      {"quakeworld", 77, 43.81F, 51, 10, 42, 63.98F},
                                      {"quake2", 30, 40.625F, 20, 5, 10, 34.0F},
                                      {"quake2", 60, 42.125F, 39, 9, 20, 38.5F},
                                      {"quake2", 125, 41.25F, 80, 20, 43, 42.0F},
                                      {"quake2", 250, 39.375F, 158, 40, 85, 45.375F},
                                      {"quake2", 333, 37.0F, 201, 53, 113, 47.125F},
                                      {"quake3", 30, 46.13F, 21, 5, 11, 36.04F},
                                      {"quake3", 60, 44.32F, 39, 9, 21, 40.73F},
                                      {"quake3", 100, 45.56F, 68, 16, 36, 42.41F},
                                      {"quake3", 125, 48.53F, 90, 19, 44, 42.70F},
                                      {"quake3", 250, 48.56F, 180, 39, 98, 45.65F},
                                      {"quake3", 333, 54.59F, 270, 52, 115, 43.54F},
                                      {"default", 72, 45.56F, 49, 10, 39, 63.75F}}));
    CAPTURE(expected.preset, expected.tick_rate);
    Runner run{expected.preset, {ground()}, {-1000, 0, 24.125F}};
    run.settings.tick_rate = expected.tick_rate;
    run.hold({}, 0.5F);
    Runner jumper = run;
    const Runner::Hop hop = jumper.hop();
    CHECK(hop.height == near(expected.jump_height, 0.006));
    CHECK(hop.ticks == expected.jump_ticks);

    CHECK(run.until(forward, [&] { return run.speed() > run.settings.ground.max_speed - 0.01F; }) ==
          expected.ticks_to_top);
    const float released_at = run.player.origin.x;
    CHECK(run.until({}, [&] { return run.speed() == 0.0F; }) == expected.ticks_to_stop);
    CHECK(run.player.origin.x - released_at == near(expected.stop_distance, 0.006));
}

TEST_CASE("Quake II stops sooner heading away from the map's origin") {
    Runner run{"quake2", {ground()}, {100, 0, 24.125F}};
    run.hold(forward, 1.0F);
    const float released_at = run.player.origin.x;
    run.hold({}, 1.0F);
    CHECK(run.player.origin.x - released_at == 36.75F);
}

TEST_CASE("a hop pays a tick of friction in Quake and none in QuakeWorld") {
    for (const auto& [name, kept] :
         {std::pair{"quake", 500.0 * (1 - 4.0 / 72)}, {"quakeworld", 500.0}, {"default", 500.0}}) {
        Runner run{name, {ground()}};
        run.hold({}, 0.2F);
        run.player.velocity.x = 500.0F;
        CHECK(run.tick({.jump = true}).jumped);
        CHECK(run.speed() == near(kept, 0.01));
    }
}

TEST_CASE("turning while strafing in the air gains speed") {
    Runner run{GENERATE("default", "quake", "quakeworld"), {}, zero_vector, {320, 0, 0}};
    for (int tick = 0; tick < 50; ++tick) {
        run.tick({.side = -1.0F,
                  .yaw = glm::degrees(std::atan2(run.player.velocity.y, run.player.velocity.x))});
    }
    CHECK(run.speed() == near(std::sqrt(320.0 * 320.0 + 50 * 30.0 * 30.0), 0.5));
}

TEST_CASE("Quake II double-jumps off a ledge that it steps onto while rising") {
    Runner run{"quake2", {ground(), block({20, -64, 0}, {256, 64, 44})}};
    run.tick();
    run.tick({.jump = true});
    run.player.velocity.x = 30.0F;
    run.until(forward, [&] { return run.player.on_ground; });
    REQUIRE(run.player.origin.z > 68.0F);
    run.tick({.jump = true});
    CHECK(run.player.velocity.z > 380.0F);
}

TEST_CASE("Quake III overbounces from a fall that ends just above the floor") {
    Runner run{"quake3", {ground()}, {0, 0, 24.25F + 500 * 0.008F + 0.0256F}, {0, 0, -500}};
    run.tick();
    REQUIRE(run.player.on_ground);
    run.tick();
    CHECK(run.player.velocity.z == 506.0F);
}

TEST_CASE("Quake II's values neither wrap nor clamp") {
    Runner run{"quake2", {}, {5000, 0, 0}, {9000, 0, 0}};
    run.hold({}, 1.0F);
    CHECK(run.player.origin.x == 14000.0F);
}

TEST_CASE("Doom-style running covers the same ground at every tick rate") {
    Runner run{"doom", {ground()}, {-6000, -6000, standing}};
    run.settings.tick_rate = GENERATE(20.0F, 35.0F, 144.0F);
    const auto [side, expected] = GENERATE(table<float, double>({{0.0F, 583.3}, {-1.0F, 747.0}}));
    run.hold({.forward = 1.0F, .side = side}, 4.0F);
    const glm::vec3 from = run.player.origin;
    run.hold({.forward = 1.0F, .side = side}, 1.0F);
    CHECK(glm::distance(from, run.player.origin) == near(expected, 0.1));
    run.hold({}, 3.0F);
    CHECK(run.speed() == 0.0F);
}

TEST_CASE("every model sinks when idle, swims up, and hops out at a bank") {
    const char* const name = EACH_MODEL;
    CAPTURE(name);
    Runner run{name, pool(), {0, 0, -100}};
    run.hold({}, 1.0F);
    CHECK(run.player.water_level == 3);
    CHECK(run.player.velocity.z < -10.0F);
    CHECK(run.until({.forward = 1.0F, .jump = true}, [&] {
        return run.player.on_ground && run.player.origin.z > 8.0F + 24.0F;
    }) > 0);
}

TEST_CASE("crouching is slow, fits under things, and waits for room to stand") {
    const auto [name, speed] =
        GENERATE(table<const char*, double>({{"default", 100}, {"quake2", 100}, {"quake3", 80}}));
    Runner run{name, {ground(), block({64, -64, 44}, {512, 64, 99})}};
    run.hold({.forward = 1.0F, .crouch = true}, 2.0F);
    CHECK(run.speed() == near(speed, 0.5));
    run.hold({}, 0.5F);
    CHECK(run.player.crouched);
    run.hold({.forward = -1.0F}, 3.0F);
    CHECK_FALSE(run.player.crouched);
}

TEST_CASE("switching preset in mid-jump keeps position and velocity") {
    Runner run{EACH_MODEL, {ground()}, {0, 0, 200}, {300, 100, 50}};
    run.hold({}, 0.1F);
    const Player before = run.player;
    run.settings = preset(EACH_MODEL);
    run.tick();
    CHECK(run.player.velocity.x == near(before.velocity.x, 0.6));
    CHECK(run.player.origin.x ==
          near(before.origin.x + before.velocity.x * tick_length(run.settings), 0.25));
}

TEST_CASE("switching preset frees a player whom the new box would leave in solid") {
    const bool in_crawlway = GENERATE(false, true);
    Runner run{in_crawlway ? "quake2" : "quake3",
               {ground(), block({64, -512, in_crawlway ? 30 : 0}, {512, 512, 400})}};
    run.hold({.forward = 1.0F, .crouch = true}, 2.0F);
    run.settings = preset(GENERATE("default", "quake", "quakeworld", "doom"));
    run.hold({.forward = -1.0F}, 1.0F);
    CHECK(run.player.origin.x < -100.0F);
    CHECK(run.player.origin.z < 25.0F);
}

TEST_CASE("more than 180 units/s upward lifts a player off the ground") {
    Runner run{EACH_MODEL, {ground()}};
    CAPTURE(run.settings.model);
    run.hold({}, 0.5F);
    run.player.velocity.z = GENERATE(181.0F, 187.0F, 189.0F, 249.0F);
    run.hold({}, 0.1F);
    CHECK_FALSE(run.player.on_ground);
    CHECK(run.player.origin.z > standing + 10.0F);
}

TEST_CASE("holding jump hops again only with autohop") {
    Runner run{EACH_MODEL, {ground()}};
    run.settings.jump.autohop = GENERATE(false, true);
    int jumps = 0;
    run.hold({.jump = true}, 3.0F, [&](const Events& events) { jumps += events.jumped ? 1 : 0; });
    CHECK((run.settings.jump.autohop ? jumps >= 3 : jumps == 1));
}

TEST_CASE("our sine and cosine are as near as floats allow") {
    for (int tenths = -7200; tenths <= 7200; tenths += 7) {
        const float degrees = static_cast<float>(tenths) / 10.0F;
        REQUIRE(sin_cos(degrees).sin == near(std::sin(glm::radians(double{degrees})), 3.1e-8));
        REQUIRE(sin_cos(degrees).cos == near(std::cos(glm::radians(double{degrees})), 3.1e-8));
    }
    CHECK(sin_cos(90.0F).cos == 0.0F);
    CHECK(std::abs(sin_cos(3e38F).sin) <= 1.0F);
}

TEST_CASE("a player made in the floor, on it or just above it stands still and can run") {
    Runner run{EACH_MODEL, {ground()}};
    run.player = player_at({0, 0, GENERATE(0.0F, 20.0F, 24.0F, 25.0F)}, run.settings, run.world);
    CAPTURE(run.settings.model, run.player.origin.z);
    run.hold({}, 0.5F);
    run.hold({}, 0.5F, [&](const Events&) { REQUIRE(run.player.on_ground); });
    run.hold(forward, run.settings.model == Model::css ? 1.2F : 1.0F);  // It runs at only 250.
    CHECK(run.player.origin.x > 250.0F);
}

TEST_CASE("a collider may answer with an empty hit") {
    struct Void final : Collider {
        [[nodiscard]] Hit sweep(const Sweep& /*sweep*/) const override { return {}; }
        [[nodiscard]] Contents contents(glm::vec3 /*point*/, Margin /*margin*/) const override {
            return Contents::empty;
        }
    };
    Runner run{EACH_MODEL, {}, {500, 0, 0}, {100, 0, 0}};
    Player player = run.player;
    step(player, {}, run.settings, Void{});
    run.tick();
    CHECK(player.origin == run.player.origin);
}

TEST_CASE("a player who changes worlds, or meets a crowd of brushes, remembers nothing wrong") {
    const std::size_t layers = GENERATE(1U, 24U, 25U, 60U);
    const std::vector<Brush> paving(layers, block({-64, -64, -8}, {64, 64, -3}));
    Runner run{EACH_MODEL, {ground()}};
    run.hold({}, 0.5F);
    run.world = World{paving};
    Player asking = run.player;
    run.hold({}, 0.5F, [&](const Events&) {
        step(asking, {}, run.settings, static_cast<const Collider&>(run.world));
        REQUIRE(run.player.origin == asking.origin);
    });
    CHECK(run.player.origin.z < 24.0F);
}

}  // namespace strafelab::test
