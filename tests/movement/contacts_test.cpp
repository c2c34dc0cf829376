#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

const Brush rungs =
    block({100, -64, 0}, {116, 64, 2000}).with_surface({.ladder = true}).with_body(9);

bool has_met(const Events& events, std::uint32_t id, glm::vec3 normal) {
    return std::ranges::any_of(events.contacts, [&](const Contact& contact) {
        return contact.body == id && contact.normal == normal;
    });
}

}  // namespace

TEST_CASE("a tick names the ground and its contacts, from a world or any collider") {
    const char* preset_name = EACH_MODEL;
    CAPTURE(preset_name);
    const Surface mud{.friction = 1.5F};
    Runner runner{preset_name,
                  {ground().with_surface(mud).with_body(3),
                   block({100, -999, 0}, {120, 999, 200}).with_body(4)}};
    runner.hold({}, 0.2F);
    int wall_ticks = 0;
    for (int tick = 0; tick < 150; ++tick) {
        const Command command = tick < 10 ? Command{} : forward;
        Player twin = runner.player;
        const Events events = runner.tick(command);
        const Events plain =
            step(twin, command, runner.settings, static_cast<const Collider&>(runner.world));
        REQUIRE(events.ground == Contact{upward, mud, 3});
        REQUIRE(plain.ground == events.ground);
        REQUIRE(plain.contacts == events.contacts);
        REQUIRE(has_met(events, 3, upward));
        const bool at_wall = has_met(events, 4, {-1, 0, 0});
        REQUIRE(events.contacts.size() == (at_wall ? 2U : 1U));
        REQUIRE((!at_wall || runner.player.origin.x > 83.0F));
        wall_ticks += at_wall ? 1 : 0;
    }
    CHECK(wall_ticks > 20);

    CHECK(runner.tick({.jump = true}).ground == Contact{});
    runner.hold({}, 0.1F);
    CHECK(runner.tick().contacts.empty());
}

TEST_CASE("the ground's normal is that of the slope") {
    Runner runner{EACH_MODEL, {ramp(20, -500, 500)}, {0, 0, 40}};
    runner.hold({}, 0.5F);
    const glm::vec3 normal = runner.tick().ground.normal;
    CHECK(normal.x == near(-sin_cos(20).sin, 1e-5));
    CHECK(normal.z == near(sin_cos(20).cos, 1e-5));
}

TEST_CASE("a launch of any size leaves the ground and flies its arc") {
    const char* preset_name = EACH_MODEL;
    const float rise = GENERATE(40.0F, 120.0F, 181.0F, 600.0F);
    CAPTURE(preset_name, rise);
    Runner runner{preset_name, {ground()}};
    runner.hold({}, 0.2F);
    const float start = runner.player.origin.z;
    launch(runner.player, {200, 0, rise});
    runner.tick();
    CHECK_FALSE(runner.player.on_ground);
    CHECK(runner.player.origin.z > start);
    CHECK(runner.speed() == near(200.0, 0.01));
    const int ticks = 1 + runner.until({}, [&] {
        REQUIRE((runner.player.velocity.z <= 0.0F || !runner.player.on_ground));
        return runner.player.velocity.z <= 0.0F;
    });
    // Quake III rounds each tick's gravity.
    const float expected = rise / runner.settings.air.gravity / tick_length(runner.settings);
    CHECK(ticks == near(expected, 1.0F + 0.07F * expected));
    CHECK_FALSE(runner.player.memory.launched);
}

TEST_CASE("a brush that is a ladder is climbed, is a contact, and is left by a launch") {
    const char* preset_name = EACH_MODEL;
    CAPTURE(preset_name);
    Runner runner{preset_name, {ground(), rungs}};
    const Command climb{.forward = 1, .pitch = -30};
    runner.hold(climb, 2);
    CHECK(runner.player.origin.z > 200.0F);
    CHECK(has_met(runner.tick(climb), 9, {-1, 0, 0}));

    launch(runner.player, {-400, 0, 100});
    runner.tick(climb);
    runner.hold({}, 0.2F);
    CHECK(runner.player.origin.x < 20.0F);
}

TEST_CASE("a teleport keeps the crouch, the speed and a held jump key") {
    const char* preset_name = EACH_MODEL;
    CAPTURE(preset_name);
    Runner runner{preset_name, {ground(), block({1000, -99, 46}, {1200, 99, 99})}};
    runner.settings.jump.autohop = false;
    runner.settings.body.crouch_height = 36.0F;
    runner.hold({.jump = true}, 2);
    runner.player.velocity = {0, 200, 0};
    REQUIRE(teleport(runner.player, runner.player.origin + glm::vec3{500, 0, 0}, runner.settings,
                     runner.world));
    CHECK(runner.player.velocity == glm::vec3{0, 200, 0});
    runner.hold({.jump = true}, 0.5F, [](const Events& events) {
        CHECK_FALSE(events.jumped);
        CHECK_FALSE(events.landed);
    });

    const glm::vec3 crawlway{1100, 0, runner.player.origin.z};
    const Player before = runner.player;
    CHECK_FALSE(teleport(runner.player, crawlway, runner.settings, runner.world));
    CHECK_FALSE(teleport(runner.player, {std::nanf(""), 0, 0}, runner.settings, runner.world));
    CHECK(runner.player == before);

    runner.hold({.crouch = true}, 1);
    if (runner.player.crouched) {
        REQUIRE(teleport(runner.player, crawlway, runner.settings, runner.world));
        runner.hold({}, 0.5F);
        CHECK(runner.player.crouched);
        CHECK(runner.player.origin.x == 1100.0F);
    }
}

TEST_CASE("a teleport into solid comes out within its reach") {
    Runner runner{EACH_MODEL, {ground()}};
    CHECK_FALSE(teleport(runner.player, {0, 0, 14}, runner.settings, runner.world, 4));
    CHECK(teleport(runner.player, {0, 0, 14}, runner.settings, runner.world));
    runner.hold({}, 0.3F);
    CHECK(runner.player.origin.z == near(24.1, 0.3));
}

}  // namespace strafelab::test
