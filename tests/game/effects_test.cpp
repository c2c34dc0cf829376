#include "support/catch.hpp"
#include "support/rig.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {

TEST_CASE("Quake II's walls come and go by their flags") {
    const auto [flags, there] =
        GENERATE(table<int, std::string>({{1, "011"}, {2, "010"}, {6, "101"}}));
    Rig rig{in_q2, solid_text("func_wall", "'targetname' 'w'" + flags_text(flags))};
    for (const char expected : there) {
        CHECK(rig.pose_of("func_").present == (expected == '1'));
        rig.use("w");
    }
}

TEST_CASE("a breakable breaks when shot, stood on or run into, as its keys say") {
    const char* const preset_name = EACH_MODEL;
    CAPTURE(preset_name);
    const auto pane = [preset_name](const std::string& game, const char* name,
                                    const std::string& keys, const char* start = "0 0 24") {
        return Rig{game, solid_text(name, "'target' 'probe' " + keys, {300, -32, 0}, {332, 32, 64}),
                   preset_name, start};
    };
    CHECK(pane(in_hl, "func_breakable", "'health' '900'").shoot().wait(1).uses() == 1);
    CHECK(pane(in_hl, "func_breakable", flags_text(1)).shoot().wait(1).uses() == 0);
    CHECK(pane(in_hl, "func_breakable", "'material' '7'").shoot().wait(1).uses() == 0);
    CHECK(pane(in_q2, "func_explosive", "").shoot().wait(1).uses() == 1);
    CHECK(pane(in_q2, "func_explosive", "'targetname' 'e'").shoot().wait(1).uses() == 0);
    CHECK(pane(in_hl, "func_breakable", "'health' '2'" + flags_text(2)).wait(3, forward).uses() ==
          1);
    CHECK(pane(in_hl, "func_breakable", "'health' '9'" + flags_text(2)).wait(3, forward).uses() ==
          0);
    Rig stood_on = pane(in_hl, "func_breakable", "'delay' '1'" + flags_text(4), "316 0 88");
    CHECK(stood_on.wait(0.9F).uses() == 0);
    CHECK(stood_on.wait(0.3F).uses() == 1);
}

TEST_CASE("a belt carries, any use reverses it, and its speed is kept on leaving") {
    Rig rig{in_hl,
            solid_text("func_conveyor", "'targetname' 'c' 'angle' '90'", {-64, -300, 0},
                       {64, 300, 64}) +
                logic_text("trigger_relay", "r", "'target' 'c' 'triggerstate' '1'"),
            EACH_MODEL, "0 0 88"};
    const float y = rig.wait(0.3F).origin().y;
    CHECK(rig.wait(1).origin().y - y == near(100, 2));
    CHECK(rig.velocity().y == 0);
    rig.use("r");
    CHECK(rig.wait(1).origin().y == near(y, 2));
    rig.state.player.origin.x = 100;
    CHECK(rig.wait(0.1F).velocity().y == near(-100, 15));
}

TEST_CASE("a Quake II current adds to the wish, on the ground and in water") {
    const char* const preset_name = EACH_MODEL;
    CAPTURE(preset_name);
    Rig belt{in_q2, "", preset_name, "0 0 32",
             box_text({-999, -999, 0}, {999, 999, 8}, "belt", "0 0 0 1 1 524289 0 0")};
    CHECK(belt.wait(3).velocity().y == near(100, 12));
    Rig stream{in_q2, "", preset_name, "0 0 200",
               box_text({-999, -999, 0}, {999, 999, 400}, "water", "0 0 0 1 1 262176 0 0")};
    CHECK(stream.wait(2).velocity().x > 100);
}

TEST_CASE("func_friction scales friction") {
    const char* const preset_name = EACH_MODEL;
    const auto loss = [preset_name](const std::string& modifier) {
        Rig rig{in_hl, trigger_text("func_friction", "'modifier' '" + modifier + "'", -99, 3000),
                preset_name};
        rig.wait(0.2F).state.player.velocity.x = 1000;
        rig.tick();
        return 1000 - rig.velocity().x;
    };
    CHECK(loss("25") / loss("100") == near(0.25, 0.01));
}

TEST_CASE("a named Quake teleporter is on only just after a use, and fires") {
    Rig rig{in_q1, trigger_text("trigger_teleport", "'targetname' 't' 'target' 'probe'", -8, 8) +
                       point_text("info_teleport_destination", "probe", "900 0 0")};
    CHECK(rig.hold({}, 1, &GameEvents::teleported) == 0);
    rig.use("t");
    CHECK(rig.hold({}, 0.3F, &GameEvents::teleported) == 1);
    CHECK(rig.go_to({0, 0, 25}).origin().x == 0);
    CHECK(rig.state.entities.back().count == 1);
}

TEST_CASE("Half-Life's teleporter sets the feet down at rest, and Quake III's can be used") {
    const std::string there = point_text("info_target", "there", "900 0 100");
    Rig half_life{in_hl, trigger_text("trigger_teleport", "'target' 'there'", 200, 300) + there};
    half_life.go_to({250, 0, 50});
    CHECK(half_life.origin() == glm::vec3{900, 0, 125});
    CHECK(half_life.velocity() == zero_vector);
    CHECK(
        Rig{in_hl,
            trigger_text("trigger_teleport", "'target' 'there'" + flags_text(2), 200, 300) + there}
            .go_to({250, 0, 50})
            .origin()
            .x == 250);

    Rig quake3{in_q3, trigger_text("trigger_multiple", "'target' 't'", -8, 8) +
                          logic_text("target_teleporter", "t", "'target' 'there'") + there};
    quake3.tick();
    CHECK(quake3.origin() == glm::vec3{900, 0, 101});
    CHECK(quake3.velocity().y == near(400, 0.01));
}

TEST_CASE("Half-Life's push carries, lifts or shoves once") {
    const char* const preset_name = EACH_MODEL;
    CAPTURE(preset_name);
    const auto wind = [preset_name](const std::string& keys) {
        return Rig{
            in_hl,
            solid_text("trigger_push", "'targetname' 'p' " + keys, {-999, -99, 0}, {999, 99, 999}),
            preset_name};
    };
    CHECK(wind("").wait(1).origin().x == near(100, 2));
    CHECK(wind(flags_text(2)).wait(1).origin().x == 0);
    Rig lifted = wind("'angle' '-1' 'speed' '2000'");
    CHECK(lifted.wait(0.5F).velocity().z ==
          near(0.5F * (2000 - lifted.tuning.settings.air.gravity), 35));
    Rig shoved = wind("'angle' '-1' 'speed' '300'" + flags_text(1));
    shoved.wait(0.2F);
    CHECK(shoved.origin().z > 50);
    CHECK(shoved.wait(2).origin().z < 25);
}

TEST_CASE("a use switches a deadly trigger, and target_kill respawns") {
    const auto [game, flags] =
        GENERATE(table<std::string, int>({{in_q2, 3}, {in_q3, 3}, {in_hl, 2}}));
    Rig rig{game, trigger_text("trigger_hurt", "'targetname' 'h' 'dmg' '999'" + flags_text(flags),
                               200, 300) +
                      logic_text("target_kill", "k")};
    CHECK(rig.go_to({250, 0, 25}).origin().x == 250);
    rig.use("h");
    CHECK(rig.wait(0.1F).origin().x == 0);
    rig.go_to({99, 0, 25}).use("k");
    CHECK(rig.origin().x == 0);
}

TEST_CASE("trigger_gravity lasts until a respawn, and Quake II's is a whole number") {
    const auto [game, factor] = GENERATE(table<std::string, float>({{in_q2, 2.0F}, {in_hl, 2.5F}}));
    Rig rig{game, trigger_text("trigger_gravity", "'gravity' '2.5'", 200, 300)};
    const float gravity = rig.tuning.settings.air.gravity;
    CHECK(rig.go_to({250, 0, 25}).go_to({0, 0, 999}).wait(0.4F).velocity().z ==
          near(-0.408F * gravity * factor, 20));
    rig.perform(Action::respawn);
    CHECK(rig.state.gravity == 1);
}

TEST_CASE("target_push and target_speed set the velocity") {
    const auto after = [](const char* name, const std::string& keys, glm::vec3 velocity,
                          glm::vec3 wanted) {
        Rig rig{in_q3,
                logic_text(name, "t", keys) + point_text("target_position", "top", "100 900 124")};
        rig.tuning.settings.air.gravity = 800;
        rig.state.player.velocity = velocity;
        rig.use("t");
        return glm::distance(rig.velocity(), wanted) < 0.1F;
    };
    const glm::vec3 own{30, 40, 7};
    CHECK(after("target_push", "'angle' '90'", own, {0, 1000, 0}));
    CHECK(after("target_push", "'target' 'top'", own, {200, 0, 400}));
    CHECK(after("target_speed", flags_text(4 | 16), own, {60, 80, 7}));
    CHECK(after("target_speed", flags_text(4 | 16), zero_vector, zero_vector));
    CHECK(after("target_speed", flags_text(2 | 4 | 16), own, {90, 120, 7}));
    CHECK(after("target_speed", "'speed' '50'" + flags_text(1 | 4 | 16), own, {15, 20, 7}));
    CHECK(after("target_speed", flags_text(256 | 8), own, {-100, 40, 7}));
    CHECK(after("target_speed", flags_text(256 | 4 | 8 | 64), zero_vector, {0, 0, 100}));
}

TEST_CASE("trigger_push_velocity sets, adds once, mirrors or stops") {
    const auto after = [](const std::string& keys, glm::vec3 velocity) {
        Rig rig{in_q3, solid_text("trigger_push_velocity", keys, {-99, -99, 400}, {99, 99, 600}) +
                           point_text("target_position", "top", "100 0 600")};
        rig.tuning.settings.air.gravity = 800;
        rig.state.player = {.origin = {0, 0, 500}, .velocity = velocity};
        return rig.wait(0.04F).velocity();
    };
    const std::string aimed = "'target' 'top' ";
    CHECK(after(aimed, {-50, 0, 0}).x == near(200, 0.1));
    CHECK(after(aimed + flags_text(2), {-50, 0, 0}).x == near(150, 0.1));
    CHECK(after(aimed + flags_text(16), {-50, 0, 0}).x == near(-200, 0.1));
    CHECK(after(aimed + flags_text(2 | 64), {-50, 0, 0}).x == 0);
    CHECK(after(aimed + "'speed' '300'" + flags_text(1), {0, -50, 0}).y == near(-300, 0.1));
    CHECK(after(aimed + "'count' '300'" + flags_text(4), {0, 0, -50}).z == near(-300, 0.1));
    CHECK(after("'speed' '300'" + flags_text(1), {50, 0, 200}).z == near(168, 4));
}

TEST_CASE("Defrag's clock starts afresh at each use, and an exit stops any clock") {
    Rig rig{in_q3, logic_text("target_startTimer", "go") +
                       logic_text("target_checkpoint", "split") +
                       logic_text("target_stopTimer", "stop")};
    rig.use("go");
    rig.wait(1).use("go");
    rig.wait(1).use("split");
    rig.wait(1).use("stop");
    CHECK(rig.wait(1).state.course.time == near(2, 0.02));
    CHECK(rig.state.course.splits == 1);

    Rig quake{in_q1, trigger_text("trigger_changelevel", "'target' 'probe'", 300, 308)};
    CHECK(quake.wait(5).hold(forward, 2, &GameEvents::course_finished) == 1);
    CHECK(quake.state.course.time == near(1, 0.2));
    CHECK(quake.uses() == 1);
}

}  // namespace strafelab::test
