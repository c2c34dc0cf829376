// Quake III's weapons and power-ups, and Half-Life's long jump.

#include "support/catch.hpp"
#include "support/rig.hpp"

namespace strafelab::test {
namespace {

/// Lying at the start.
std::string item_text(const std::string& classname, const std::string& keys = "") {
    return entity_text(classname, "'origin' '0 0 24' 'wait' '-1' " + keys);
}

/// The player has taken the items, and has the weapon ready.
Rig holding(const std::string& items, const char* preset_name = "quake3") {
    Rig rig{in_q3, items, preset_name, "0 0 24", box_text({1000, 1500, 0}, {1100, 2500, 2000})};
    rig.wait(1);
    return rig;
}

/// What one shot adds to the velocity of a player who is held at `place`.
glm::vec3 push_of_shot(Rig rig, glm::vec3 place, float pitch) {
    rig.tuning.settings.air.gravity = 0.0F;
    rig.state.player = {.origin = place};
    GameEvents events = rig.tick({.pitch = pitch}, true);
    for (int tick = 0; tick < 20 && !events.burst; ++tick) {
        events = rig.tick({.pitch = pitch});
    }
    REQUIRE(events.burst);
    return rig.velocity();
}

int shots_in(Rig& rig, float seconds) {
    int shots = 0;
    for (long left = std::lround(seconds * 125.0F); left > 0; --left) {
        shots += rig.tick({.pitch = -80}, true).fired ? 1 : 0;
    }
    return shots;
}

}  // namespace

TEST_CASE("a rocket pushes as Quake III's check values say") {
    const auto [preset_name, extra, pitch, x, z] =
        GENERATE(table<const char*, const char*, float, double, double>(
            {{"quake3", "", 87.89F, -10.6, 499.9},
             {"quake3", "item_quad", 87.89F, -21.2, 999.8},
             {"quake3", "", 60, -229.9, 386.9},
             {"cpm", "", 60, -275.8, 386.9}}));
    CAPTURE(preset_name, extra, pitch);
    const Rig rig = holding(
        item_text("weapon_rocketlauncher") + (*extra != 0 ? item_text(extra) : ""), preset_name);
    const glm::vec3 push = push_of_shot(rig, {1000, 1000, 24.125F}, pitch);
    CHECK(push.x == near(x, 0.06));
    CHECK(push.z == near(z, 0.06));
}

TEST_CASE("plasma pushes up a wall as Quake III's check values say") {
    const auto [pitch, x, z] = GENERATE(table<float, double, double>(
        {{70, -22.7, 71.5}, {72, -21.0, 72.0}, {75, -6.8, 29.2}, {78, 0, 0}}));
    CAPTURE(pitch);
    const glm::vec3 push =
        push_of_shot(holding(item_text("weapon_plasmagun")), {984.875F, 2000, 1100.5F}, pitch);
    CHECK(push.x == near(x, 0.06));
    CHECK(push.z == near(z, 0.06));
}

TEST_CASE("a weapon fires at its own rate, faster with haste, until its rounds are spent") {
    Rig plasma = holding(item_text("weapon_plasmagun"));
    CHECK(shots_in(plasma, 1.96F) == 20);
    CHECK(shots_in(plasma, 9) == 30);
    Rig hasty = holding(item_text("weapon_plasmagun") + item_text("item_haste"));
    CHECK(shots_in(hasty, 1.96F) == 26);
    Rig rockets =
        holding(item_text("weapon_rocketlauncher", "'count' '2'") + item_text("ammo_rockets"));
    CHECK(shots_in(rockets, 9) == 7);
    Rig endless = holding(item_text("weapon_rocketlauncher", "'count' '-1'") +
                          logic_text("target_startTimer", "defrag"));
    CHECK(shots_in(endless, 15.9F) == 20);
}

TEST_CASE("plasma flies on for ten seconds, however fast more is fired") {
    Rig rig = holding(item_text("weapon_plasmagun", "'count' '200'") + item_text("item_haste"));
    const int shots = shots_in(rig, 9.5F);
    REQUIRE(shots > 120);
    CHECK(std::ssize(rig.state.missiles) == shots);
}

TEST_CASE("a grenade bounces, and bursts after 2.5 seconds") {
    Rig rig = holding(item_text("weapon_grenadelauncher"));
    REQUIRE(rig.tick({.pitch = 80}, true).fired);
    int ticks = 1;
    for (; ticks < 999 && !rig.tick().burst; ++ticks) {
    }
    CHECK(ticks == near(2.5 * 125, 1.6));
}

TEST_CASE("on a map that hands out weapons, the player has none until they take one") {
    Rig rig{in_q3, entity_text("weapon_rocketlauncher", "'origin' '900 0 24'"), "quake3"};
    CHECK(shots_in(rig, 1) == 0);
    rig.go_to({900, 0, 25}).wait(1);
    CHECK(shots_in(rig, 1) == 2);
    rig.perform(Action::respawn);
    CHECK(shots_in(rig, 2) == 0);
}

TEST_CASE("target_give hands over items, and target_init takes back what its flags do not keep") {
    const auto [flags, shots, speed] =
        GENERATE(table<int, int, double>({{0, 0, 320}, {4, 2, 320}, {8, 0, 416}}));
    Rig rig{in_q3,
            logic_text("target_give", "give", "'target' 'kit'") +
                logic_text("weapon_rocketlauncher", "kit") + logic_text("item_haste", "kit") +
                logic_text("target_init", "init", flags_text(flags)),
            "quake3"};
    rig.use("give");
    rig.wait(0.1F).use("init");
    CHECK(rig.wait(2, {.forward = 1}).velocity().x == near(speed, 1));
    CHECK(shots_in(rig, 1) == shots);
}

TEST_CASE("a spawn point fires its target at the start, and after each respawn") {
    Play play{in_q3 + world_text() +
                  entity_text("info_player_deathmatch", "'origin' '0 0 24' 'target' 'give'") +
                  logic_text("target_give", "give", "'target' 'kit'") +
                  logic_text("item_haste", "kit", "'count' '2'"),
              "quake3"};
    for (const Action action : {Action::respawn, Action::restart, Action::restart_stage}) {
        play.hold({.forward = 1}, 1.5F);
        CHECK(play.state.player.velocity.x == near(416, 1));
        play.hold({.forward = 1}, 1.5F);
        CHECK(play.state.player.velocity.x == near(320, 1));
        play.perform(action);
    }
    play.tuning.items = false;
    play.hold({.forward = 1}, 1.5F);
    CHECK(play.state.player.velocity.x == near(320, 1));
}

TEST_CASE("the suit works without sv_items, and is kept on going back to a checkpoint") {
    Rig rig{in_q3,
            item_text("item_enviro") + trigger_text("trigger_start", "", -64, 64) +
                trigger_text("trigger_checkpoint", "", 200, 300) +
                trigger_text("trigger_finish", "", 3000, 3100),
            "quake3"};
    rig.tuning.items = GENERATE(false, true);
    rig.wait(0.5F).wait(1.5F, {.forward = 1}).perform(Action::restart_stage);
    CHECK(rig.origin().x == 250.0F);
    CHECK(rig.state.health.suit_until == near(30, 0.5));
}

TEST_CASE("a power-up lasts for its count of seconds") {
    Rig haste = holding(item_text("item_haste", "'count' '3'"));
    CHECK(haste.wait(1.5F, {.forward = 1}).velocity().x == near(416, 1));
    CHECK(haste.wait(1.5F, {.forward = 1}).velocity().x == near(320, 1));
    Rig flight = holding(item_text("item_flight", "'count' '3'"));
    CHECK(flight.wait(1, {.jump = true}).origin().z > 250);
    CHECK(flight.wait(4).origin().z < 25);
}

TEST_CASE("Half-Life's long jump lifts the feet by 74 and covers 448") {
    Rig rig{in_hl, entity_text("item_longjump", "'origin' '0 0 0'"), "halflife", "0 0 36"};
    rig.wait(1, {.forward = 1});
    rig.tick({.forward = 1, .crouch = true});
    const glm::vec3 from = rig.origin();
    rig.tick({.jump = true, .crouch = true});
    CHECK(rig.velocity().x == 560.0F);
    float highest = 0.0F;
    for (int tick = 0; tick < 200 && !rig.state.player.on_ground; ++tick) {
        rig.tick({.crouch = true});
        highest = std::max(highest, rig.origin().z - from.z);
    }
    CHECK(highest == near(74, 0.1));
    CHECK(rig.origin().x - from.x == near(448, 0.1));
}

}  // namespace strafelab::test
