#include "cvars/cvar.hpp"
#include "soak/trial.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <strafelab/view.hpp>

namespace strafelab::test {

TEST_CASE("a turned wall of many brushes is slid along at a steady speed") {
    std::vector<Brush> brushes{ground()};
    for (int i = -2; i < 40; ++i) {
        brushes.push_back(wall(64.0F * static_cast<float>(i) * heading(30),
                               64.0F * static_cast<float>(i + 1) * heading(30)));
    }
    Runner run{"default", brushes, {20, -30, standing}};
    run.settings.tick_rate = GENERATE(72.0F, 250.0F, 1000.0F);
    const Command push{.forward = 1.0F, .yaw = 50.0F};
    run.hold(push, 2.0F);
    const float steady = run.speed();
    run.hold(push, 4.0F, [&](const Events&) {
        REQUIRE(run.speed() == near(steady, 0.005 * steady));
        REQUIRE(run.player.on_ground);
    });
    CHECK(steady > 300.0F);
}

TEST_CASE("a ramp of several brushes gives the same path as one") {
    const float angle = GENERATE(20.0F, 40.0F, 60.0F);
    const float speed = GENERATE(300.0F, 700.0F, 2000.0F);
    const float yaw = GENERATE(0.0F, 23.0F);
    CAPTURE(angle, speed, yaw);
    std::vector<Brush> pieces{ground()};
    for (int i = 0; i < 32; ++i) {
        pieces.push_back(
            ramp(angle, 48.0F * static_cast<float>(i), 48.0F * static_cast<float>(i + 1), yaw));
    }
    Runner one{"default",
               {ground(), ramp(angle, 0, 1536, yaw)},
               {-60, 0, standing},
               speed * heading(yaw + 10)};
    Runner many{"default", pieces, one.player.origin, one.player.velocity};
    const Command push{.forward = 1.0F, .yaw = yaw + 10};
    one.hold(push, 0.7F, [&](const Events&) {
        many.tick(push);
        REQUIRE(glm::distance(one.player.origin, many.player.origin) < 0.1F);
        REQUIRE(glm::distance(one.player.velocity, many.player.velocity) < 0.1F);
    });
}

TEST_CASE("a floor that bends into a downward ramp stops nobody") {
    Runner run{"default", {block({-999, -999, -64}, {0, 999, 0}), ramp(-30, 0, 999)}};
    for (int i = 0; i < 100; ++i) {
        run.player = {.origin = {-100.0F + 0.01F * static_cast<float>(i), 0, standing},
                      .velocity = {320, 0, 0}};
        run.hold(forward, 1.0F, [&](const Events&) { REQUIRE(run.speed() > 319.0F); });
    }
}

TEST_CASE("a ramp along a wall gives no dead stop and no gain") {
    Runner run{"default",
               {ground(), ramp(30, 0, 3000), wall({-999, 64, 0}, {3000, 64, 0})},
               {-60, GENERATE(0.0F, 20.0F, 30.0F), standing},
               900.0F * heading(25)};
    run.settings.wall_slide.ticks = GENERATE(2, 10);
    float whole = 900.0F;
    run.hold({.forward = 1.0F, .yaw = 25}, 0.4F, [&](const Events&) {
        REQUIRE(glm::length(run.player.velocity) <= whole + 0.01F);
        whole = glm::length(run.player.velocity);
    });
    CHECK(whole > 400.0F);
}

TEST_CASE("a steep ramp off the axes is ridden at the speed that the velocity says") {
    Runner run{"surf",
               {ramp(55, -600, 600, 127, 6000)},
               -3000.0F * heading(37) + 62.0F * upward,
               1000.0F * heading(37)};
    run.settings.tick_rate = GENERATE(72.0F, 1000.0F);
    const Command ride{.side = -1.0F, .yaw = 37};
    run.hold(ride, 0.5F);
    glm::vec3 last = run.player.origin;
    run.hold(ride, 5.0F, [&](const Events&) {
        const float said = glm::length(run.player.velocity) * tick_length(run.settings);
        REQUIRE(glm::distance(std::exchange(last, run.player.origin), run.player.origin) ==
                near(said, 0.01 * said));
    });
}

TEST_CASE("pushing into a 100 degree corner comes to rest") {
    const float turn = GENERATE(0.0F, 13.0F, 50.0F);
    Runner run{"default",
               {ground(), wall(999.0F * heading(turn + 130), zero_vector),
                wall(zero_vector, 999.0F * heading(turn - 130))},
               -99.0F * heading(turn + 9) + standing * upward};
    run.settings.tick_rate = GENERATE(72.0F, 1000.0F);
    run.hold({.forward = 1.0F, .yaw = turn + 5}, 3.0F);
    const glm::vec3 rest = run.player.origin;
    CHECK(horizontal_length(rest) < 40.0F);
    run.hold({.forward = 1.0F, .yaw = turn + 5}, 1.0F,
             [&](const Events&) { REQUIRE(run.player.origin == rest); });
}

TEST_CASE("the wall at the top of a steep ramp takes none of the upward speed") {
    Runner run{"default",
               {ramp(60, 0, 48), block({48, -999, 0}, {99, 999, 999})},
               {-60, 0, 40},
               {900, 0, 0}};
    float rise = 0.0F;
    while (!run.tick().hit_wall) {
        rise = run.player.velocity.z;
    }
    CHECK(rise > 200.0F);
    CHECK(run.player.velocity.z == near(rise - 800.0 / 72, 3.0));
}

TEST_CASE("a step under a low ceiling is climbed if the box fits, and never holds the player") {
    const float room_above = GENERATE(57.0F, 55.0F);
    const float ceiling_from = GENERATE(-99.0F, 64.0F);
    Runner run{"default",
               {ground(), block({64, -99, 0}, {999, 99, 8}),
                block({ceiling_from, -99, 8 + room_above}, {999, 99, 200})}};
    run.hold(forward, 1.0F);
    CHECK((run.player.origin.x > 64.0F) == (room_above == 57.0F));
    run.hold({.forward = -1.0F}, 2.0F);
    CHECK(run.player.origin.x < -100.0F);
}

TEST_CASE("fifty jumps into a 30 degree corner do not hold the player") {
    Runner run{"default",
               {ground(), wall(999.0F * heading(172), zero_vector),
                wall(zero_vector, 999.0F * heading(202))},
               {-300, -37, standing}};
    for (int jump = 0; jump < 50; ++jump) {
        run.tick({.forward = 1.0F, .yaw = 7});
        REQUIRE(run.hop({.forward = 1.0F, .yaw = 7}).height > 45.0F);
    }
    run.hold({.forward = -1.0F, .yaw = 7}, 1.0F);
    CHECK(run.player.origin.x < -300.0F);
}

TEST_CASE("pushing into a low wall stores no speed for a later jump") {
    Runner run{"default", {ground(), block({64, -99, 0}, {999, 99, 32})}};
    run.hold(forward, 1.0F);
    const float at_wall = run.player.origin.x;
    run.hop();
    CHECK(run.player.origin.x == at_wall);
}

TEST_CASE("a start just inside a wall or exactly on the floor is freed at once") {
    const glm::vec3 start =
        GENERATE(glm::vec3{48.1F, 0, standing}, glm::vec3{0, 0, 24}, glm::vec3{0, 0, 23.9F});
    Runner run{"default", {ground(), block({64, -99, 0}, {999, 99, 999})}, start};
    Runner again = run;
    run.tick();
    again.tick();
    CHECK(run.player.origin.x <= 48.0F);
    CHECK(run.player.origin.z == near(standing, 1e-5));
    CHECK(run.player.on_ground);
    CHECK(run.player.origin == again.player.origin);
}

TEST_CASE("each cvar at 0, its minimum and its maximum keeps every number finite") {
    const char* const name = EACH_MODEL;
    Runner run{name,
               {ground(), block({200, -999, 0}, {300, 999, 999}),
                block({-999, 30, 0}, {999, 999, 40}, Contents::water)}};
    for (const Cvar& cvar : cvars_of(run.settings)) {
        const float usual = cvar.get();
        for (const float value : {0.0F, cvar.limits.min, cvar.limits.max}) {
            cvar.set(value);
            run.player = {.origin = {0, 0, 25}};
            View view;
            float sum = 0.0F;
            run.hold({.forward = 1.0F, .side = -1.0F, .jump = true, .yaw = 10}, 2.0F,
                     [&](const Events& events) {
                         follow(view, run.player, events, run.settings);
                         const Camera eye = camera_of(view, run.player, 0, 10, run.settings);
                         sum += glm::length(run.player.origin + run.player.velocity + eye.eye +
                                            eye.up + eye.gun_shift) +
                                eye.roll + eye.bob;
                     });
            CAPTURE(name, cvar.name, value);
            REQUIRE(std::isfinite(sum));
        }
        cvar.set(usual);
    }
}

TEST_CASE("random worlds, commands and cvars never trap, lose or speed up the player") {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        REQUIRE(random_trial(seed).fault.empty());
    }
    CHECK(random_trial(16866).fault.empty());  // Wedged between a slope and a ceiling.
}

TEST_CASE("a player is freed when the floor is rebuilt higher") {
    const float rise = GENERATE(0.5F, 7.0F, 40.0F);
    Runner run{EACH_MODEL, {ground()}};
    run.hold({}, 0.5F);
    run.world = World{{block({-999, -999, -64}, {999, 999, rise})}};
    run.hold({.forward = 1}, 1.0F);
    CHECK(run.player.origin.z == near(24.2F + rise, 0.2));  // Quake III may hover by 3/8.
    CHECK(run.player.origin.x > 100.0F);
}

TEST_CASE("a world that closes in squeezes the player, who never goes through a solid") {
    const bool from_above = GENERATE(false, true);
    const char* const name = EACH_MODEL;
    const float ceiling = preset(name).body.height + 24.0F;
    const auto scenery = [from_above, ceiling](float travel) {
        return std::vector{
            block({-300, -300, -2}, {300, 300, 0}), block({20, -300, 0}, {52, 300, 300}),
            from_above ? block({-300, -300, ceiling - travel}, {300, 300, 300 - travel})
                       : block({travel - 240, -300, 0}, {travel - 40, 300, 300})};
    };
    Runner run{name, scenery(0.0F)};
    bool squeezed = false;
    for (int tick = 0; tick < 118; ++tick) {
        run.world = World{scenery(0.5F * static_cast<float>(tick))};
        squeezed = step(run.player, {}, run.settings, run.world).squeezed;
        REQUIRE(run.player.origin.x < 20.0F);
        REQUIRE(run.player.origin.z > 23.9F);
        REQUIRE((tick > 40 || !squeezed));
    }
    CHECK(squeezed);
}

TEST_CASE("random maps of movers never trap the player or push them through a solid") {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        REQUIRE(random_machine_trial(seed).fault.empty());
    }
    CHECK(random_machine_trial(2925).fault.empty());  // A blocked door turns its team round.
}

}  // namespace strafelab::test
