#include "support/catch.hpp"
#include "support/rig.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

#define EACH_LADDER_MODEL                                                                          \
    GENERATE("default", "quake", "quakeworld", "quake3", "doom", "cpm", "quakelive")

/// A tower 400 high whose side at x = 100 is a ladder for 64 units: a brush, or a `func_ladder`.
Rig tower(const char* preset_name, bool is_zone, glm::vec3 place, float foot = 0.0F) {
    const std::string ladder =
        box_text({is_zone ? 96 : 100, -32, foot}, {is_zone ? 100 : 104, 32, 400}, "lab/ladder");
    const std::string wall = box_text({100, -300, 0}, {900, 300, 400});
    Rig rig{is_zone ? in_hl : in_q1, is_zone ? entity_text("func_ladder", "", ladder) : "",
            preset_name, "0 0 24", is_zone ? wall : wall + ladder};
    rig.state.player = {.origin = place};
    return rig;
}

bool holds_on(const Rig& rig) {
    return rig.state.player.memory.ladder.held != zero_vector;
}

Rig rink(const char* preset_name, const char* texture = "slick") {
    Rig rig{in_q1, "", preset_name, "0 0 32",
            box_text({-4000, -4000, 0}, {4000, 4000, 8}, texture)};
    rig.wait(0.3F);
    return rig;
}

/// A slab whose top passes through (0, 0, 200) and rises by `rise` for each unit of x.
std::string incline_text(float rise, const std::string& texture) {
    const std::string box = box_text({-400, -400, 0}, {400, 400, 3000}, texture);
    return box.substr(0, box.size() - 2) + "( 100 0 " + number_text(200 + 100 * rise) +
           " ) ( 0 0 200 ) ( 0 100 200 ) " + texture + " 0 0 0 1 1\n}\n";
}

}  // namespace

TEST_CASE("keys within 60 degrees of a ladder grab it and end a fall, and brushing past does not") {
    const float yaw = GENERATE(0.0F, 55.0F, 65.0F, 90.0F);
    Rig rig = tower(EACH_LADDER_MODEL, GENERATE(false, true), {0, 0, 300});
    rig.state.player.origin.x = 98.5F - 0.5F * rig.tuning.settings.body.width;
    rig.state.player.velocity.z = -600;
    CHECK(holds_on(rig.wait(0.05F, {.forward = 1, .yaw = yaw})) == (yaw < 60));
    CHECK((rig.velocity().z > 0) == (yaw < 60));
}

TEST_CASE("on a ladder, the keys climb, descend and sidle, and the view is free") {
    Rig rig = tower(EACH_LADDER_MODEL, GENERATE(false, true), {83, 0, 200});
    rig.tuning.settings.tick_rate = GENERATE(20.0F, 125.0F, 500.0F);
    rig.wait(0.1F, forward);
    const auto speed = [&rig](const Command& command, glm::vec3 wanted) {
        const glm::vec3 from = rig.wait(0.1F, command).origin();
        const double since = rig.state.time;
        const glm::vec3 way = rig.wait(0.1F, command).origin() - from;
        return glm::distance(way / static_cast<float>(rig.state.time - since), wanted) < 2;
    };
    CHECK(speed(forward, {0, 0, 200}));
    CHECK(speed({.forward = 1, .pitch = 40}, {0, 0, 200}));
    CHECK(speed({.forward = 1, .pitch = 50}, {0, 0, -200}));
    CHECK(speed({.forward = -1}, {0, 0, -200}));
    CHECK(speed({.side = 1}, {0, -100, 0}));
    CHECK(speed({.forward = 1, .yaw = 60}, {0, 86.6F, 100}));
    CHECK(speed({.pitch = 80, .yaw = 180}, zero_vector));
    CHECK(speed({.forward = 1, .yaw = 180}, {0, 0, -200}));
}

TEST_CASE("a ladder is left at its top, foot, side or lower end") {
    const char* const preset_name = EACH_LADDER_MODEL;
    const bool is_zone = GENERATE(false, true);
    const float rate = GENERATE(20.0F, 125.0F, 500.0F);
    CAPTURE(preset_name, is_zone, rate);
    Rig top = tower(preset_name, is_zone, {0, 0, 25});
    top.tuning.settings.tick_rate = rate;
    float highest = 0.0F;
    while (top.state.time < 3.2) {
        top.tick(forward);
        highest = std::max(highest, top.origin().z);
    }
    CHECK(top.origin().x > 120);
    CHECK(top.state.player.on_ground);
    CHECK(highest == near(424 + 9, 9));

    const auto leaves = [&](const Command& command, float foot) {
        Rig rig = tower(preset_name, is_zone, {83, 0, 200}, foot);
        rig.tuning.settings.tick_rate = rate;
        return rig.wait(0.1F, forward).wait(2, command).origin();
    };
    CHECK(leaves({.forward = -1}, 0).x < 0);
    CHECK(leaves({.forward = -1}, 150).z < 25);
    CHECK(leaves({.side = 1}, 0).z < 25);
}

TEST_CASE("backing off a ledge over a ladder grabs it") {
    const char* const preset_name = EACH_LADDER_MODEL;
    const bool is_zone = GENERATE(false, true);
    const float rate = GENERATE(20.0F, 125.0F, 500.0F);
    const float x = GENERATE(90.0F, 131.0F, 200.0F);
    CAPTURE(preset_name, is_zone, rate, x);
    Rig rig = tower(preset_name, is_zone, {x, 0, 424.125F});
    rig.tuning.settings.tick_rate = rate;
    CHECK(holds_on(rig.wait(0.1F).wait(1.2F, {.forward = -1})));
    CHECK(rig.velocity().z == near(-200, 1));
}

TEST_CASE("a fresh jump leaves a ladder, which cannot be grabbed for 0.3 seconds") {
    Rig rig = tower(EACH_LADDER_MODEL, GENERATE(false, true), {83, 0, 200});
    CHECK(holds_on(rig.wait(0.2F, {.forward = 1, .jump = true})));
    rig.tick(forward);
    rig.tick({.forward = 1, .jump = true});
    CHECK(rig.velocity().x == near(-200, 1));
    CHECK(rig.velocity().z == near(0.5F * rig.tuning.settings.jump.speed, 1));
    rig.state.player.velocity.x = 0;
    rig.state.player.origin.x = 83;
    CHECK_FALSE(holds_on(rig.wait(0.27F, forward)));
    CHECK(holds_on(rig.wait(0.06F, forward)));
}

TEST_CASE("a leaning ladder is followed, one in water is grabbed, and sv_ladderspeed 0 ends both") {
    const char* const preset_name = EACH_LADDER_MODEL;
    CAPTURE(preset_name);
    const std::string water =
        GENERATE(std::string{}, box_text({-400, -400, 0}, {400, 400, 150}, "*water"));
    Rig rig{in_q1, "", preset_name, "-100 0 24", incline_text(4, "lab/ladder") + water};
    const glm::vec3 from = rig.wait(1, forward).origin();
    const glm::vec3 way = rig.wait(2, forward).origin() - from;
    CHECK(glm::length(way) == near(400, 4));
    CHECK(way.z / way.x == near(4, 0.05));
    rig.tuning.settings.ladder.speed = 0;
    CHECK(rig.wait(4).origin().z < 160);
}

TEST_CASE("Quake II's own ladders rise as in the game") {
    const Command up{.forward = 1, .pitch = -30};
    Rig rig = tower("quake2", GENERATE(false, true), {83.875F, 0, 24.125F});
    rig.tuning.settings.tick_rate = 125;
    CHECK(rig.wait(1, up).origin().z - 24 == near(174.75, 2));
}

TEST_CASE("a slick floor has no friction, gives the keys a tenth, and leaves jumps alone") {
    const char* const preset_name =
        GENERATE("default", "quake", "quakeworld", "doom", "halflife", "source");
    CAPTURE(preset_name);
    Rig coasting = rink(preset_name);
    coasting.state.player.velocity.x = 300;
    CHECK(coasting.wait(2).velocity().x == near(300, 0.01));

    Rig slick = rink(preset_name);
    Rig plain = rink(preset_name, "stone");
    slick.tick(forward);
    plain.tick(forward);
    CHECK(slick.origin().x / plain.origin().x == near(0.1, 0.006));
    CHECK(slick.wait(0.3F, {.jump = true}).origin().z ==
          near(plain.wait(0.3F, {.jump = true}).origin().z, 0.01));
    const float x = plain.wait(3, forward).origin().x;
    CHECK(slick.wait(5, forward).velocity().x <= 1.01F * (plain.wait(1, forward).origin().x - x));
}

TEST_CASE("a slick slope pulls with the part of gravity that lies along it") {
    const char* const preset_name =
        GENERATE("default", "quake", "quakeworld", "doom", "halflife", "source");
    CAPTURE(preset_name);
    const float rise = GENERATE(0.125F, 0.25F, 0.4F, 0.58F, 0.75F);
    const float uphill = GENERATE(0.0F, 150.0F);
    Rig rig{in_q1, "", preset_name, "0 0 300", incline_text(rise, "slick")};
    rig.tuning.settings.tick_rate = GENERATE(50.0F, 125.0F, 250.0F);
    CAPTURE(rise, uphill, rig.tuning.settings.tick_rate);
    rig.go_to({200, 0, 224.25F + 216 * rise}).wait(0.1F).state.player.velocity.x += uphill;
    const glm::vec3 a = rig.wait(0.2F).origin();
    const glm::vec3 b = rig.wait(0.4F).origin();
    const glm::vec3 c = rig.wait(0.4F).origin();
    const float pull = glm::distance(c - b, b - a) / 0.16F;
    CHECK(pull / rig.tuning.settings.air.gravity == near(rise / std::sqrt(1 + rise * rise), 0.01));
}

TEST_CASE("a thin or tall func_ladder, or one off its wall, is climbed over and backed onto") {
    const char* const preset_name = EACH_LADDER_MODEL;
    const auto [front, back, top] = GENERATE(table<float, float, float>(
        {{99, 100, 400}, {92, 100, 432}, {90, 94, 400}, {84, 108, 408}}));
    CAPTURE(preset_name, front, back, top);
    Rig rig{in_hl, solid_text("func_ladder", "", {front, -16, 0}, {back, 16, top}), preset_name,
            "0 0 24", box_text({100, -300, 0}, {900, 300, 400})};
    while (rig.origin().x < 200 && rig.state.time < 4) {
        rig.tick(forward);
        REQUIRE(rig.origin().z <= 424 + 18);
    }
    CHECK(rig.origin().z == near(424, 0.3));
    CHECK(holds_on(rig.wait(1).wait(1.8F, {.forward = -1})));
}

TEST_CASE("a floor's friction factor scales the way to a stop, and adds no top speed") {
    const char* preset_name = EACH_MODEL;
    CAPTURE(preset_name);
    const auto on_floor = [preset_name](float friction) {
        Runner runner{preset_name, {ground().with_surface({.friction = friction})}};
        runner.settings.arena.bunny_hop = 0.0F;
        runner.hold({}, 0.2F);
        return runner;
    };
    const auto way_to_stop = [&](float friction) {
        Runner runner = on_floor(friction);
        runner.player.velocity.x = 300.0F;
        runner.hold({}, 5);
        return runner.player.origin.x;
    };
    CHECK(way_to_stop(0.5F) / way_to_stop(1.0F) == near(2.0, 0.25));
    CHECK(way_to_stop(2.0F) / way_to_stop(1.0F) == near(0.5, 0.07));

    const auto top_speed = [&](float friction) {
        Runner runner = on_floor(friction);
        runner.hold(forward, 4);
        return runner.speed();
    };
    CHECK(top_speed(0.0F) / top_speed(1.0F) == near(1.0, 0.11));
}

}  // namespace strafelab::test
