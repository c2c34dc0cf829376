#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/rig.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

/// A broad train that starts with its top at z = 2000, under the player.
Rig aboard(glm::vec3 way, float speed, const char* preset_name = "default") {
    const glm::vec3 end = glm::vec3{-1000, -1000, 1984} + way * 1900.0F;
    Rig rig{in_q2,
            solid_text("func_train",
                       "'targetname' 't' 'target' 'a' 'speed' '" + number_text(speed) + "'",
                       {0, 0, 0}, {2000, 2000, 16}) +
                point_text("path_corner", "a", "-1000 -1000 1984", "'target' 'b'") +
                point_text("path_corner", "b",
                           number_text(end.x) + " " + number_text(end.y) + " " + number_text(end.z),
                           ""),
            preset_name, "0 0 2024"};
    rig.go_to({0, 0, 2024.125F}).wait(0.5F);
    if (speed > 0) {
        rig.use("t");
    }
    rig.wait(0.2F);
    return rig;
}

}  // namespace

TEST_CASE("a mover carries its rider, standing, and leaves their velocity alone") {
    const glm::vec3 way = GENERATE(glm::vec3{1, 0, 0}, upward, -upward, glm::vec3{0.6F, 0, -0.8F});
    Rig rig = aboard(way, 400, EACH_MODEL);
    CAPTURE(rig.tuning.settings.model, way.x, way.z);
    const glm::vec3 seat = rig.origin() - rig.offset();
    for (int i = 0; i < 100; ++i) {
        rig.tick();
        REQUIRE(rig.state.player.on_ground);
    }
    CHECK(glm::distance(rig.origin() - rig.offset(), seat) < 0.2F);
    CHECK(horizontal_length(rig.velocity()) == 0);
}

TEST_CASE("under default, hops on a lift or a train are the same hops as on the ground") {
    const glm::vec3 way = GENERATE(glm::vec3{1, 0, 0}, upward, -upward, glm::vec3{0, 0.6F, 0.8F},
                                   glm::vec3{-0.6F, 0, -0.8F});
    const float speed = GENERATE(100.0F, 400.0F);
    const float keys = GENERATE(0.0F, 1.0F);
    CAPTURE(way.x, way.y, way.z, speed, keys);
    Rig still = aboard(way, 0);
    Rig moving = aboard(way, speed);
    still.tuning.settings.tick_rate = moving.tuning.settings.tick_rate =
        GENERATE(30.0F, 64.0F, 250.0F);
    float worst = 0.0F;
    int jumps = 0;
    while (still.state.time < 3.2) {
        const Command command{.forward = keys,
                              .jump = still.state.time > 1 && still.state.player.on_ground};
        const bool jumped = still.tick(command).moves.jumped;
        REQUIRE(moving.tick(command).moves.jumped == jumped);
        jumps += jumped ? 1 : 0;
        worst = std::max(worst, glm::distance(moving.origin() - moving.offset(),
                                              still.origin() - still.offset()));
    }
    CHECK(jumps >= 3);
    CHECK(worst < 0.25F);
}

TEST_CASE("in the games before Source, a straight jump on a train comes down further back") {
    Rig rig =
        aboard({1, 0, 0}, 100, GENERATE("quake", "quakeworld", "quake2", "quake3", "halflife"));
    const float x = rig.origin().x;
    CHECK(rig.wait(0.5F, {.jump = true}).origin().x == near(x, 2));
}

TEST_CASE("in Source's models, a straight jump on a train keeps up with it") {
    Rig rig = aboard({1, 0, 0}, 100, GENERATE("source", "css"));
    const float x = rig.origin().x;
    CHECK(rig.wait(0.5F, {.jump = true}).origin().x == near(x + 50, 2));
}

TEST_CASE("a turning floor carries its rider round, and turns the view") {
    Rig rig{in_q3, solid_text("func_rotating", "'speed' '90'", {-200, -200, 0}, {200, 200, 16}),
            EACH_MODEL, "100 0 40"};
    const glm::vec3 before = rig.go_to({100, 0, 40.125F}).wait(0.5F).origin();
    float turned = 0.0F;
    for (const double end = rig.state.time + 0.999; rig.state.time < end;) {
        turned += rig.tick().turned;
    }
    CHECK(turned == near(90, 2));
    CHECK(glm::distance(rig.origin(), glm::vec3{-before.y, before.x, before.z}) < 4);
}

TEST_CASE("no piston puts the player into a wall, through it or behind itself") {
    const std::string speed = GENERATE("100", "3000", "100000");
    const std::string wait = GENERATE("-1", "1");
    Rig rig{
        in_q1,
        solid_text("func_door",
                   "'targetname' 'd' 'lip' '-500' 'speed' '" + speed + "' 'wait' '" + wait + "'",
                   {-48, -64, 0}, {-40, 64, 128}),
        EACH_MODEL, "0 0 24", box_text({64, -200, 0}, {96, 200, 200})};
    rig.wait(0.2F).use("d");
    for (int i = 0; i < 300; ++i) {
        rig.tick({.jump = i % 50 == 9});
        REQUIRE_FALSE(rig.is_in_solid());
        REQUIRE(rig.origin().x + 0.5F * rig.tuning.settings.body.width <= 64);
        REQUIRE(rig.origin().x - 0.5F * rig.tuning.settings.body.width >= rig.offset().x - 40);
    }
    CHECK((wait == "-1" || rig.offset().x == 0));
    CHECK((wait == "1" || rig.go_to({0, 500, 25}).wait(6).offset().x == 508));
}

TEST_CASE("no ceiling puts the player through a thin floor, and no lift through a roof") {
    const std::string keys = "'targetname' 'd' 'lip' '-400' 'wait' '-1' 'speed' '" +
                             std::string{GENERATE("100", "3000", "100000")} + "' ";
    const bool descends = GENERATE(true, false);
    const std::string ceiling = box_text({-64, -64, 300}, {64, 64, 301});
    const std::string floor = box_text({-64, -64, 199}, {64, 64, 200});
    Rig rig{in_q1,
            entity_text("func_door", keys + (descends ? "'angle' '-2'" : "'angle' '-1'"),
                        descends ? ceiling : floor),
            EACH_MODEL, "0 0 224", descends ? floor : ceiling};
    rig.wait(0.2F).use("d");
    for (int i = 0; i < 300; ++i) {
        rig.tick({.jump = i % 50 == 9, .crouch = i % 120 > 90});
        REQUIRE_FALSE(rig.is_in_solid());
        REQUIRE(rig.origin().z == near(260, 36.001));
        REQUIRE(std::abs(rig.offset().z) < 100);
    }
}

TEST_CASE("double doors that shut on the player turn back together, and never overlap them") {
    const std::string keys =
        "'targetname' 'd' 'wait' '0.5' 'speed' '" + std::string{GENERATE("100", "700")} + "' ";
    Rig rig{in_q1,
            solid_text("func_door", keys + "'angle' '90'", {100, 0, 0}, {116, 64, 128}) +
                solid_text("func_door", keys + "'angle' '270'", {100, -64, 0}, {116, 0, 128}),
            EACH_MODEL};
    rig.use("d");
    rig.wait(0.57F).go_to({108, GENERATE(-9.0F, 0.0F, 5.0F), 24.125F});
    int ticks_open = 0;
    while (rig.state.time < 6) {
        rig.tick();
        REQUIRE_FALSE(rig.is_in_solid());
        ticks_open += rig.state.time > 3 && rig.offset().y == 56 ? 1 : 0;
    }
    CHECK(ticks_open > 20);
}

TEST_CASE("a turning arm shoves the player, and stops when they are against a wall") {
    const std::string speed = GENERATE("60", "2000");
    Rig rig{in_q3,
            solid_text("func_rotating", "'origin' '0 -150 0' 'speed' '" + speed + "'", {0, -154, 0},
                       {300, -146, 128}),
            EACH_MODEL, "0 0 24",
            box_text({-96, -400, 0}, {-64, 400, 200}) + box_text({-96, 40, 0}, {400, 72, 200})};
    for (int i = 0; i < 400; ++i) {
        rig.tick();
        REQUIRE_FALSE(rig.is_in_solid());
        REQUIRE(rig.origin().x - 0.5F * rig.tuning.settings.body.width >= -64);
    }
    CHECK((speed == "2000" || rig.origin().x < -40));
}

TEST_CASE("a wall that would appear round the player waits until they have left") {
    Rig rig{
        in_q2,
        solid_text("func_wall", "'targetname' 'w'" + flags_text(1), {-32, -32, 0}, {32, 32, 64}),
        EACH_MODEL};
    rig.use("w");
    CHECK_FALSE(rig.wait(1).pose_of("func_").present);
    CHECK(rig.wait(1, forward).pose_of("func_").present);
    CHECK(rig.origin().x > 100);
}

TEST_CASE("a rider at rest keeps their place on a turning floor") {
    const std::string speed = GENERATE("2", "23", "-140");
    Rig rig{in_q3,
            solid_text("func_rotating", "'speed' '" + speed + "'", {-300, -300, 0}, {300, 300, 16}),
            EACH_MODEL, "130 45 40"};
    const auto seat = [&rig] {
        return Turn{upward, -rig.pose_of("func_rotating").degrees}(rig.origin());
    };
    rig.go_to({130, 45, 40.125F}).wait(0.5F);
    const glm::vec3 before = seat();
    rig.wait(20);
    CAPTURE(speed, rig.tuning.settings.model);
    CHECK(glm::distance(seat(), before) < 0.25F);
}

TEST_CASE("doors and lifts never leave a restless player in solid") {
    const std::string room =
        box_text({-200, -200, 200}, {200, 200, 216}) + box_text({-216, -200, 0}, {-200, 200, 200}) +
        box_text({200, -200, 0}, {216, 200, 200}) + box_text({-200, -216, 0}, {200, -200, 200}) +
        box_text({-200, 200, 0}, {200, 216, 200});
    Play play{
        world_text(room) + start_text() +
            entity_text("func_plat", "'height' '172'", box_text({60, 60, 0}, {200, 200, 180})) +
            entity_text("func_door", "'angle' '180' 'speed' '900' 'wait' '0.1' 'lip' '-60'",
                        box_text({-120, -200, 0}, {-100, 200, 120})) +
            entity_text("func_door", "'angle' '-2' 'lip' '-90' 'wait' '0.1'",
                        box_text({40, -200, 100}, {200, -60, 110})),
        EACH_MODEL};
    Dice dice{7};
    Command command;
    const auto poses = [&play] {
        return std::array{play.scene().pose_of(1), play.scene().pose_of(2),
                          play.scene().pose_of(3)};
    };
    int moving = 0;
    for (int tick = 0; tick < 20000; ++tick) {
        dice.fidget(command);
        const std::array before = poses();
        play.tick(command);
        moving += before != poses() ? 1 : 0;
        const Box box = player_box(play.tuning.settings, play.state.player.crouched);
        const bool inside =
            play.scene()
                .sweep({play.origin(), play.origin(), {box.min + 0.01F, box.max - 0.01F}})
                .starts_solid;
        if (inside || std::abs(play.origin().x) > 200.0F || play.origin().z > 200.0F) {
            FAIL("in solid or outside the room at tick " << tick);
        }
    }
    CHECK(moving > 1000);
}

}  // namespace strafelab::test
