#include "support/catch.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

/// Flies at 500 units/s into a wall along x, facing the way it flies.
Runner toward_wall(const char* name, float angle) {
    Runner run{
        name, {block({-4096, 0, -4096}, {4096, 64, 4096})}, {0, -30, 0}, 500.0F * heading(angle)};
    run.settings.air.gravity = 0.0F;
    run.settings.thrust.air = 0.0F;
    return run;
}

glm::vec3 after_impact(Runner run, const Command& command) {
    while (!run.tick(command).hit_wall) {
    }
    return run.player.velocity;
}

}  // namespace

TEST_CASE("a wall leaves the speeds of the table") {
    const auto [angle, plain, kept, gentle] =
        GENERATE(table<float, double, double, double>({{10, 492.4, 500, 500},
                                                       {30, 433.0, 500, 500},
                                                       {55, 286.8, 500, 500},
                                                       {75, 129.4, 258.8, 379.4},
                                                       {90, 0, 0, 0}}));
    const Command command{.forward = 1.0F, .yaw = angle};
    Runner run = toward_wall(
        GENERATE("default", "quake", "quakeworld", "doom", "halflife", "source"), angle);
    run.settings.wall_slide.enabled = false;
    CHECK(horizontal_length(after_impact(run, command)) == near(plain, 0.06));
    run.settings.wall_slide.enabled = true;
    CHECK(horizontal_length(after_impact(run, command)) == near(kept, 0.06));
    run.settings.wall_slide.gentle_falloff = true;
    CHECK(horizontal_length(after_impact(run, command)) == near(gentle, 0.06));

    run.settings.bounce.enabled = true;
    const glm::vec3 bounced = after_impact(run, command);
    CHECK(horizontal_length(bounced) == near(500, 0.06));
    CHECK(bounced.y == near(angle == 10 ? 0.0F : -500.0F * sin_cos(angle).sin, 0.06));
}

TEST_CASE("the wall rules work on top of the rebound and rounding of Quake II and III") {
    const float angle = GENERATE(30.0F, 55.0F, 75.0F);
    const Command command{.forward = 1.0F, .yaw = angle};
    const auto [name, rebound] =
        GENERATE(table<const char*, float>({{"quake2", 0.01F}, {"quake3", 0.001F}}));
    Runner run = toward_wall(name, angle);
    run.tick(command);
    const glm::vec3 rounded = run.player.velocity;
    const float turn = glm::dot(unit(rounded * glm::vec3{1.0F, -rebound, 0.0F}), unit(rounded));
    run.settings.wall_slide.enabled = true;
    CHECK(horizontal_length(after_impact(run, command)) ==
          near(glm::length(rounded) * std::min(1.0F, turn / 0.5F), 0.71));
    run.settings.bounce.enabled = true;
    CHECK(glm::distance(after_impact(run, command), 500.0F * heading(-angle)) < 0.71F);
}

TEST_CASE("speed is kept only with a key held, and leaning on a wall pumps none") {
    CHECK(horizontal_length(after_impact(toward_wall("default", 30), {})) == near(433.0, 0.06));
    Runner with{"default", {ground(), wall({-999, 16.04F, 0}, {4000, 16.04F, 0})}};
    Runner without = with;
    without.settings.wall_slide.enabled = false;
    with.hold({.forward = 1.0F, .yaw = 40}, 2.0F);
    without.hold({.forward = 1.0F, .yaw = 40}, 2.0F);
    CHECK(with.speed() == without.speed());
}

TEST_CASE("a head-on hit on a wall that leans keeps no speed") {
    const Brush overhang = Brush::hull({{150, -99, -999},
                                        {150, 99, -999},
                                        {0, -99, 999},
                                        {0, 99, 999},
                                        {200, -99, -999},
                                        {200, 99, -999},
                                        {200, -99, 999},
                                        {200, 99, 999}});
    Runner run{"default", {overhang}, zero_vector, {500, 0, -100}};
    CHECK(horizontal_length(after_impact(run, forward)) < 30.0F);
}

TEST_CASE("a half circle of twelve flats costs a third of the speed, or none") {
    std::vector<Brush> flats;
    for (int i = 0; i < 12; ++i) {
        const float from = -82.5F + 15.0F * static_cast<float>(i);
        flats.push_back(wall(512.0F * heading(from + 15.0F), 512.0F * heading(from)));
    }
    const bool keeps = GENERATE(false, true);
    Runner run{"default", flats, {-100, -470, 100}, {500, 0, 0}};
    run.settings.air = {.gravity = 0.0F, .accelerate = 0.0F};
    run.settings.wall_slide.enabled = keeps;
    run.hold(forward, 6.0F);
    CHECK(run.player.velocity.x == near(keeps ? -500 : -329.8, 0.1));
}

TEST_CASE("a corner bounces off both walls, with the factor once and within the cap") {
    Runner run{"quakeworld",
               {block({16.5F, -99, -99}, {99, 99, 99}), block({-99, 16.5F, -99}, {99, 99, 99})},
               zero_vector,
               {300, 1500, 0}};
    run.settings.bounce = {.enabled = true, .factor = 2.0F};
    CHECK(run.tick().bounced);
    CHECK(horizontal(run.player.velocity) == glm::vec3{-600, -2000, 0});
}

TEST_CASE("a stair that is stepped onto is no wall to bounce off") {
    Runner run{EACH_MODEL, {ground(), block({200, -99, 0}, {4000, 99, 16})}};
    run.settings.bounce.enabled = true;
    run.hold(forward, 2.0F, [](const Events& events) { REQUIRE_FALSE(events.bounced); });
    CHECK(run.player.origin.z > 40.0F);
}

TEST_CASE("trimping adds the slope's climb rate to a jump, even when too fast to stand") {
    const char* const name = EACH_MODEL;
    const float speed = GENERATE(300.0F, 900.0F);
    CAPTURE(name, speed);
    Runner run{name, {ground(), ramp(30, 0, 4000)}, {-24, 0, 24.125F}, {speed, 0, 0}};
    run.settings.ground.friction = 0.0F;
    run.settings.thrust.glide = 1.0F;
    run.settings.jump.trimp = 1.0F;
    run.settings.jump.bunny_cap = 0.0F;
    run.until({}, [&] { return run.player.origin.z > 27.0F; });
    const float climb = run.player.velocity.x * slope_of(30);
    REQUIRE(run.tick({.jump = true}).jumped);
    CHECK(run.player.velocity.z >= run.settings.jump.speed + climb -
                                       run.settings.air.gravity * tick_length(run.settings) - 1.0F);
}

TEST_CASE(
    "a steep slope is no ground, is ridden by strafing, and is crept up to about 70 degrees") {
    const float angle = GENERATE(50.0F, 65.0F, 80.0F);
    Runner climber{"default", {ground(), ramp(angle, 0, 512)}, {-17, 0, standing}};
    climber.hold(forward, 3.0F);
    CHECK((climber.player.origin.z > 40.0F) == (angle < 70.0F));
    CHECK(climber.player.on_ground == (angle > 70.0F));

    Runner surfer{"surf", {ramp(55, -512, 512, 90, 4000)}, {-3000, 0, 50}, {800, 0, 0}};
    surfer.hold({.side = -1.0F}, 3.0F,
                [&](const Events&) { REQUIRE_FALSE(surfer.player.on_ground); });
    CHECK(surfer.player.velocity.x == near(800, 0.01));
    CHECK(surfer.player.origin.z > 0.0F);
}

}  // namespace strafelab::test
