#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

std::vector<Brush> staircase(float rise, float tread) {
    std::vector<Brush> brushes{ground()};
    for (int i = 0; i < 16; ++i) {
        const auto index = static_cast<float>(i);
        brushes.push_back(block({index * tread, -999, 0}, {4000, 999, (index + 1) * rise}));
    }
    return brushes;
}

}  // namespace

TEST_CASE("a jump is 45.56 high at every tick rate, also straight after a landing") {
    for (int rate = 30; rate <= 1000; rate += rate < 80 ? 1 : 23) {
        Runner run{"default", {ground()}};
        run.settings.tick_rate = static_cast<float>(rate);
        run.settings.jump.autohop = true;
        run.tick();
        for (int hop = 0; hop < 3; ++hop) {
            CAPTURE(rate, hop);
            REQUIRE(run.hop().height == near(45.56, 0.1));
        }
        run.hold(forward, 0.3F, [&](const Events&) { REQUIRE(run.player.on_ground); });
    }
}

TEST_CASE("stairs and slopes are walked up and down on the ground at full speed") {
    const std::vector<Brush> brushes =
        GENERATE(staircase(8, 16), staircase(18, 16), std::vector{ground(), ramp(30, 0, 3000)},
                 std::vector{ground(), ramp(45, 0, 3000)});
    Runner run{"default", brushes, {-200, 0, standing}};
    run.settings.tick_rate = GENERATE(30.0F, 72.0F, 1000.0F);
    run.settings.ground.edge_friction = 1.0F;
    for (const float yaw : {0.0F, 180.0F}) {
        run.hold({.forward = 1.0F, .yaw = yaw}, 0.5F);
        run.hold({.forward = 1.0F, .yaw = yaw}, 1.0F, [&](const Events& events) {
            REQUIRE(run.player.on_ground);
            REQUIRE(run.player.velocity.z == 0.0F);
            REQUIRE(run.speed() == near(320, 0.01));
            REQUIRE_FALSE(events.hit_wall);
        });
        CHECK((run.player.origin.z > 100.0F) == (yaw == 0.0F));
    }
}

TEST_CASE("stairs never stop a player who crosses several in a tick, or hugs a slanted wall") {
    Runner fast{"default", staircase(8, 8), {-20, 0, standing}, {2000, 0, 0}};
    fast.settings.ground.friction = 0.0F;
    fast.hold({}, 0.2F);
    CHECK(fast.player.velocity.x == 2000.0F);

    std::vector<Brush> brushes = staircase(8, 24);
    brushes.push_back(wall({-400, 260, 0}, {800, -430, 0}));
    Runner hugger{"default", brushes, {-100, 40, standing}};
    hugger.hold(forward, 2.5F);
    CHECK(hugger.player.origin.z == near(128 + standing, 0.04));
}

TEST_CASE("a low sloping kerb is stepped over, not launched from") {
    Runner run{"default",
               {ground(), ramp(60, 0, 4), block({4, -999, 0}, {999, 999, 4 * slope_of(60)})},
               {-200, 0, standing}};
    run.hold(forward, 1.5F, [&](const Events&) { REQUIRE(run.player.on_ground); });
    CHECK(run.player.origin.x > 250.0F);
}

TEST_CASE("a ramp launches above about 415 units/s, and adds nothing to a jump") {
    for (const float speed : {410.0F, 420.0F}) {
        Runner run{"default", {ground(), ramp(30, 0, 3000)}, {-18, 0, standing}, {speed, 0, 0}};
        run.settings.ground.friction = 0.0F;
        run.tick();
        CHECK(run.player.on_ground == (speed < 415.0F));
    }
    Runner run{"default", {ground(), ramp(20, 0, 3000)}, {-100, 0, standing}};
    run.hold(forward, 1.0F);
    run.tick({.forward = 1.0F, .jump = true});
    CHECK(run.player.velocity.z == near(270 - 800.0 / 72, 0.001));
}

TEST_CASE("a jump reaches a ledge of 63 and not 64") {
    const float height = GENERATE(63.0F, 64.0F);
    Runner run{"default", {ground(), block({17, -99, 0}, {999, 99, height})}};
    run.settings.tick_rate = GENERATE(30.0F, 72.0F, 1000.0F);
    run.hold(forward, 0.2F);
    run.hold({.forward = 1.0F, .jump = true}, 1.5F);
    CHECK((run.player.origin.z > height) == (height == 63.0F));
}

TEST_CASE("pitch never changes the path") {
    Runner level_view{"default", {ground()}};
    Runner looking_down = level_view;
    level_view.hold({.forward = 1.0F, .side = 1.0F}, 1.0F);
    looking_down.hold({.forward = 1.0F, .side = 1.0F, .pitch = 80.0F}, 1.0F);
    CHECK(level_view.player.origin == looking_down.player.origin);
}

TEST_CASE("a jump tapped just before landing counts, and an earlier one does not") {
    const float early = GENERATE(0.05F, 0.2F);
    Runner run{"default", {ground()}, {0, 0, standing + 100.0F}};
    run.hold({}, 0.5F - early);
    run.tick({.jump = true});
    bool jumped = false;
    run.hold({}, 0.5F, [&](const Events& events) { jumped = jumped || events.jumped; });
    CHECK(jumped == (early < 0.1F));
}

TEST_CASE("a player at rest between steep slopes can jump") {
    Runner run{"default", {ramp(60, 0, 300, 17), ramp(55, 0, 300, 197)}, {3, 0, 200}};
    run.settings.tick_rate = GENERATE(30.0F, 72.0F, 1000.0F);
    run.hold({}, 3.0F);
    REQUIRE(glm::length(run.player.velocity) < 1.0F);
    const float rest = run.player.origin.z;
    run.hold({.jump = true}, 0.33F);
    CHECK(run.player.origin.z - rest > 44.0F);
}

TEST_CASE("friction doubles near a drop, and not on a clip floor") {
    const auto braking = [](const Brush& floor) {
        Runner run{"default", {floor}, {0, 0, standing}, {288, 0, 0}};
        run.tick();
        return 288.0F - run.speed();
    };
    CHECK(braking(block({-99, -99, -8}, {8, 99, 0})) == near(32, 0.001));
    CHECK(braking(block({-99, -99, -8}, {99, 99, 0}, Contents::clip)) == near(16, 0.001));
}

TEST_CASE("the player's box is a setting") {
    Runner run{"default",
               {ground(), block({64, 10, 0}, {99, 99, 99}), block({64, -99, 0}, {99, -10, 99})}};
    run.hold(forward, 1.0F);
    CHECK(run.player.origin.x < 64.0F);
    run.settings.body.width = 16.0F;
    run.hold(forward, 1.0F);
    CHECK(run.player.origin.x > 200.0F);
}

TEST_CASE("wading crouched is no faster than walking crouched") {
    const float depth = GENERATE(12.0F, 24.0F, 38.0F, 70.0F);
    Runner run{"default", {ground(), block({-999, -999, 0}, {999, 999, depth}, Contents::water)}};
    run.hold({.forward = 1, .crouch = true}, 2.0F);
    CHECK(run.speed() <= run.settings.ground.crouch_speed + 0.01F);
    CHECK(run.speed() > 80.0F);
}

TEST_CASE("stairs are climbed on a collider that keeps any gap that the manual allows") {
    /// Stops `gap` short of what it hits or, if it is `soft`, of what it comes that near.
    struct Wary final : Collider {
        World world;
        float gap = 0.0F;
        bool soft = false;

        [[nodiscard]] Hit sweep(const Sweep& sweep) const override {
            const glm::vec3 way = sweep.to - sweep.from;
            Sweep longer = sweep;
            longer.to += soft ? unit(way) * gap : zero_vector;
            Hit hit = world.sweep(longer);
            const float approach = -glm::dot(way, hit.normal);
            const float room = glm::dot(sweep.from - hit.end, hit.normal) + 1.0F / 32.0F - gap;
            hit.fraction = approach > 0.0F ? std::clamp(room / approach, 0.0F, 1.0F) : 1.0F;
            hit.normal = hit.fraction < 1.0F ? hit.normal : zero_vector;
            hit.end = sweep.from + way * hit.fraction;
            return hit;
        }
        [[nodiscard]] Contents contents(glm::vec3 /*point*/, Margin /*margin*/) const override {
            return Contents::empty;
        }
    };

    Wary collider;
    collider.gap = GENERATE(0.03125F, 0.05F, 0.0625F, 0.08F, 0.1F, 0.125F);
    collider.soft = GENERATE(false, true);
    const float rise = GENERATE(4.0F, 8.0F, 16.0F, 17.5F);
    std::vector<Brush> brushes{ground()};
    for (int stair = 1; stair <= 8; ++stair) {
        const auto number = static_cast<float>(stair);
        brushes.push_back(block({40.0F + 24.0F * number, -999, 0}, {1999, 999, rise * number}));
    }
    collider.world = World{brushes};
    for (const float yaw : {0.0F, 20.0F, 50.0F}) {
        Player player{.origin = {0, 0, 25}};
        for (int tick = 0; tick < 144; ++tick) {
            step(player, {.forward = 1, .yaw = yaw}, Settings{}, collider);
        }
        CAPTURE(collider.gap, collider.soft, rise, yaw);
        CHECK(player.origin.z == near(24.0F + 8.0F * rise, 0.3));
    }
}

}  // namespace strafelab::test
