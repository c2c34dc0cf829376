// The rules in which shipped games and their servers differ from the released source code.

#include "support/catch.hpp"
#include "support/rig.hpp"

#include <strafelab/save.hpp>

namespace strafelab::test {
namespace {

struct Leap {
    float height = 0.0F;
    float distance = 0.0F;
    int ticks_in_air = 0;
};

/// Jumps, holds these keys from the next tick on, and lands.
Leap leap(Play& play, const Command& in_the_air = {}) {
    const glm::vec3 from = play.origin();
    Leap whole;
    for (play.tick({.jump = true}); !play.state.player.on_ground; play.tick(in_the_air)) {
        ++whole.ticks_in_air;
        whole.height = std::max(whole.height, play.origin().z - from.z);
    }
    whole.distance = play.origin().x - from.x;
    return whole;
}

}  // namespace

TEST_CASE("cstrike has the figures of Counter-Strike 1.6") {
    Rig rig{in_hl, "", "cstrike"};
    rig.wait(0.5F).wait(0.41F, {.forward = 1});
    CHECK(rig.velocity().x == near(250, 0.01));
    const Leap plain = leap(rig);
    CHECK(plain.height == near(44.99, 0.01));
    CHECK(plain.ticks_in_air == 66);
    CHECK(plain.distance == near(167.5, 0.01));
    CHECK(load_player(save_player(rig.state.player)) == rig.state.player);

    const GameState landed = rig.state;
    CHECK(leap(rig).height == near(34.63, 0.01));
    rig.state = landed;
    float slowest = 250;
    for (int tick = 0; tick < 100; ++tick) {
        rig.tick({.forward = 1});
        slowest = std::min(slowest, rig.velocity().x);
    }
    CHECK(slowest == near(101.8, 0.05));

    CHECK(leap(rig.wait(2, {.forward = 1}), {.crouch = true}).height == near(62.99, 0.01));
    CHECK(rig.wait(3, {.forward = 1, .crouch = true}).velocity().x == near(83.25, 0.01));
    rig.wait(1).state.player.velocity.x = 400;
    rig.tick({.jump = true});
    CHECK(rig.velocity().x == near(240, 0.1));
}

TEST_CASE("cpm jumps at 275 and then 380, and does not round") {
    Rig rig{in_q3, "", "cpm"};
    rig.wait(0.5F).tick({.jump = true});
    CHECK(rig.velocity().z == near(275 - 6.4, 0.001));
    rig.tick();
    rig.state.player.origin.z = 24.125F;
    rig.state.player.velocity.z = 0;
    rig.tick({.jump = true});
    CHECK(rig.velocity().z == near(380 - 6.4, 0.001));
}

TEST_CASE("sv_jumpfix keeps a hop that the rest of a fall would swallow") {
    const bool has_fix = GENERATE(false, true);
    Rig rig{in_q1, "", "quakeworld"};
    rig.tuning.settings.variants.jump_fix = has_fix;
    rig.wait(0.5F).state.player.velocity.z = -250;
    rig.tick({.jump = true});
    CHECK(rig.velocity().z == near(has_fix ? 259.6 : 9.6, 0.01));
}

TEST_CASE("in quakeworld the keys do nothing for a tick after a teleport") {
    Rig rig{in_q1,
            trigger_text("trigger_teleport", "'target' 'there'", -8, 8) +
                point_text("info_teleport_destination", "there", "500 0 24", "'angle' '0'"),
            "quakeworld", "-100 0 24"};
    rig.go_to({0, 0, 24.1F}).tick({.side = 1});
    CHECK(rig.origin().x > 500);
    CHECK(rig.velocity().y == 0);
    rig.tick({.side = 1});
    CHECK(rig.velocity().y == near(-30, 0.01));
}

TEST_CASE("in quake3 a clip above a bank prevents a water jump") {
    const bool has_clip = GENERATE(false, true);
    Rig rig{in_q3, "", "quake3", "0 0 60",
            box_text({-200, -200, 0}, {20, 200, 70}, "liquids/water") +
                box_text({20, -200, 0}, {99, 200, 72}) +
                (has_clip ? box_text({20, -200, 72}, {99, 200, 200}, "common/clip") : "")};
    rig.go_to({0, 0, 60}).tick();
    CHECK(rig.state.player.water_level == 2);
    CHECK((rig.velocity().z > 300) == !has_clip);
}

TEST_CASE("a command may have an up speed, and a length of its own") {
    const std::string model = GENERATE("quakeworld", "quake3", "halflife", "default");
    Rig rig{in_q1, "", model.c_str(), "0 0 100",
            box_text({-200, -200, 0}, {200, 200, 500}, "*water")};
    CHECK(rig.wait(0.5F, {.up = 1}).velocity().z > 50);

    Rig slow = rig;
    slow.tuning.settings.tick_rate = 40;
    slow.tick({.forward = 1});
    Player bare = rig.state.player;
    step(bare, {.forward = 1, .milliseconds = 25}, rig.tuning.settings, rig.level.still());
    rig.tick({.forward = 1, .milliseconds = 25});
    CHECK(rig.state == slow.state);
    CHECK(bare == slow.state.player);
}

TEST_CASE("in cpm a jump on the spot comes to rest, every time") {
    Rig rig{in_q3, "", "cpm"};
    for (int jump = 0; jump < 5; ++jump) {
        CHECK(rig.wait(1.5F).state.player.on_ground);
        rig.tick({.jump = true});
        CHECK(rig.velocity().z == near(275 - 6.4, 0.001));
    }
}

}  // namespace strafelab::test
