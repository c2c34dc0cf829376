#include "support/catch.hpp"
#include "support/rig.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {

TEST_CASE("a firing waits, shows its message, kills and uses, and outlives its sender") {
    Rig rig{in_q1, logic_text("trigger_relay", "a",
                              "'delay' '1' 'message' 'Hi' 'target' 'probe' 'killtarget' 'w'") +
                       logic_text("trigger_relay", "end", "'killtarget' 'a'") +
                       solid_text("func_wall", "'targetname' 'w'")};
    rig.use("a");
    rig.wait(0.5F).use("a");
    rig.use("end");
    CHECK(rig.wait(0.45F).uses() == 0);
    CHECK(rig.pose_of("func_wall").present);
    CHECK(rig.wait(0.1F).uses() == 1);
    CHECK(rig.message == "Hi");
    CHECK_FALSE(rig.pose_of("func_wall").present);
    rig.use("a");
    CHECK(rig.wait(3).uses() == 2);
}

TEST_CASE("only Quake II and III ignore the case of names") {
    const std::string game = GENERATE(in_q1, in_q2, in_q3, in_hl);
    Rig rig{game, trigger_text("TRIGGER_once", "'target' 'PROBE'", -8, 8)};
    CHECK(rig.wait(1).uses() == (game == in_q2 || game == in_q3 ? 1 : 0));
}

TEST_CASE("a trigger fires, rests and can be touched as its game, keys and flags say") {
    const auto uses = [](const std::string& game, const std::string& keys,
                         const std::string& more = "") {
        return Rig{game, trigger_text("trigger_multiple", "'target' 'probe' " + keys, -8, 8) + more}
            .wait(0.9F)
            .uses();
    };
    CHECK(uses(in_q1, "") == 5);
    CHECK(uses(in_q3, "'delay' '5'") == 2);
    CHECK(uses(in_q3, "'wait' '-1'") == 1);
    CHECK(uses(in_q3, "'wait' '-1'", logic_text("target_startTimer", "go")) > 50);
    CHECK(uses(in_q1, "'angle' '80'") == 5);
    CHECK(uses(in_q2, "'angle' '100'") == 0);
    CHECK(uses(in_hl, "'angle' '100'") == 5);
    CHECK(uses(in_q1, flags_text(1)) == 0);
    CHECK(uses(in_q2, flags_text(2)) == 0);
    CHECK(uses(in_hl, flags_text(2)) == 0);
    CHECK(uses(in_q2, flags_text(4)) == 0);
    CHECK(uses(in_q2, flags_text(4) + "'targetname' 'on'",
               entity_text("trigger_always", "'target' 'on'")) == 4);
    CHECK(uses(in_q1, flags_text(512)) == 0);
    CHECK(uses(in_q1, flags_text(256 | 1024 | 2048)) == 5);
    CHECK(uses(in_hl, flags_text(512)) == 5);
}

TEST_CASE("a Quake trigger with health is solid until it is shot") {
    Rig rig{in_q1, trigger_text("trigger_once", "'health' '50' 'target' 'probe'", 300, 308)};
    CHECK(rig.wait(2, forward).origin().x == near(284, 0.2));
    CHECK(rig.uses() == 0);
    CHECK(rig.go_to({0, 0, 25}).shoot().wait(1).uses() == 1);
    CHECK(rig.wait(2, forward).origin().x > 400);
}

TEST_CASE("a counter tells how many uses are left, and fires once") {
    Rig rig{in_q1, trigger_text("trigger_multiple", "'target' 'c' 'wait' '1'", -8, 8) +
                       logic_text("trigger_counter", "c", "'count' '3' 'target' 'probe'")};
    CHECK(rig.wait(0.5F).message == "2 more to go");
    CHECK(rig.wait(1).uses() == 0);
    CHECK(rig.wait(1).uses() == 1);
    CHECK(rig.wait(5).uses() == 1);
}

TEST_CASE("a pick-up drops to the floor and fires once, and trigger_key takes its key") {
    Rig rig{in_q2, entity_text("key_blue_key", "'origin' '200 0 300' 'target' 'probe'") +
                       logic_text("trigger_key", "k", "'item' 'key_blue_key' 'target' 'probe'")};
    rig.use("k");
    CHECK(rig.go_to({165, 0, 25}).uses() == 0);
    CHECK(rig.go_to({170, 0, 25}).wait(1).uses() == 1);
    rig.perform(Action::respawn);
    rig.use("k");
    CHECK(rig.uses() == 2);
    CHECK(rig.state.keys == 0);
    rig.perform(Action::restart);
    CHECK(rig.go_to({170, 0, 25}).state.keys == 1);
}

TEST_CASE("timers fire at the start, after the latest use, or while they are on") {
    Rig once{in_hl, entity_text(GENERATE("trigger_always", "trigger_auto"), "'target' 'probe'")};
    CHECK(once.wait(0.09F).uses() == 0);
    CHECK(once.wait(0.21F).uses() == 1);
    CHECK(once.wait(3).uses() == 1);

    Rig rig{in_q3, logic_text("target_delay", "d", "'wait' '2' 'target' 'probe'") +
                       logic_text("func_timer", "t", "'target' 'probe'")};
    rig.use("d");
    rig.wait(1).use("d");
    CHECK(rig.wait(1.9F).uses() == 0);
    CHECK(rig.wait(0.2F).uses() == 1);
    rig.use("t");
    rig.wait(2.5F).use("t");
    CHECK(rig.wait(3).uses() == 4);
}

TEST_CASE("a multi_manager uses each name after its delay, and is deaf until done") {
    const int flags = GENERATE(0, 1);
    Rig rig{"", logic_text("multi_manager", "m", "'probe' '1' 'probe#1' '2'" + flags_text(flags))};
    rig.use("m");
    rig.wait(0.2F).use("m");
    CHECK(rig.wait(1.2F).uses() == 1 + flags);
    CHECK(rig.wait(2).uses() == 2 + 2 * flags);
}

TEST_CASE("a multisource has one switch for each entity, and locks what names it") {
    Rig rig{in_hl, logic_text("multi_manager", "m", "'lock' '0' 'lock#1' '5'") +
                       solid_text("func_button",
                                  "'targetname' 'b' 'target' 'lock' 'wait' '2'" + flags_text(1)) +
                       logic_text("multisource", "lock", "'target' 'probe'") +
                       logic_text("trigger_multiple", "t", "'master' 'lock' 'target' 'probe'")};
    const auto is_open = [&rig] {
        const int before = rig.uses();
        rig.use("t");
        return rig.uses() > before;
    };
    rig.use("m");
    CHECK_FALSE(is_open());
    rig.use("b");
    CHECK(rig.wait(1).uses() == 1);
    CHECK(is_open());
    rig.wait(3).use("t");
    CHECK(rig.uses() == 2);
    rig.use("b");
    rig.wait(0.5F);
    CHECK(is_open());
    rig.wait(1);
    CHECK_FALSE(is_open());
}

TEST_CASE("a Half-Life relay switches off, on or over") {
    const int asked = GENERATE(0, 1, 2);
    const int gone = GENERATE(0, 1);
    Rig rig{in_hl, logic_text("trigger_relay", "r",
                              "'target' 'w' 'triggerstate' '" + std::to_string(asked) + "'" +
                                  flags_text(1)) +
                       solid_text("func_wall_toggle", "'targetname' 'w'" + flags_text(gone))};
    rig.use("r");
    rig.use("r");
    CHECK(rig.pose_of("func_").present == ((asked == 2 ? gone : asked) == 1));
}

TEST_CASE("a button_target stays solid, and fires at each shot or use") {
    const int flags = GENERATE(0, 2);
    Rig rig{in_hl,
            solid_text("button_target", "'targetname' 'b' 'target' 'probe'" + flags_text(flags),
                       {640, -64, 0}, {648, 64, 128})};
    CHECK(rig.wait(1).uses() == 0);
    rig.go_to({0, 0, 37}).shoot();
    CHECK(rig.wait(1).uses() == 1);
    CHECK(rig.pose_of("button_target").present);
    rig.shoot();
    CHECK(rig.wait(1).uses() == 2);
    rig.use("b");
    CHECK(rig.uses() == 3);
    CHECK(rig.pose_of("button_target").present);
}

TEST_CASE("a monster that something waits for fires when it is seen from near by, or shot") {
    Rig rig{in_q2, entity_text("monster_tank",
                               "'origin' '600 0 24' 'deathtarget' 'probe' 'item' 'key_red_key'") +
                       solid_text("func_wall", "", {640, -64, 0}, {648, 64, 128})};
    CHECK(rig.go_to({700, 0, 25}).uses() == 0);
    CHECK(rig.go_to({470, 0, 25}).uses() == 0);
    if (GENERATE(true, false)) {
        rig.go_to({475, 0, 25});
    } else {
        rig.go_to({0, 0, 25}).shoot();
    }
    CHECK(rig.wait(1).uses() == 1);
    CHECK(rig.state.keys == 1);
}

TEST_CASE("a monster in a closet goes through its teleporter when that is used") {
    Rig rig{in_q1,
            entity_text("monster_dog", "'origin' '600 0 24' 'target' 'probe'") +
                trigger_text("trigger_teleport", "'targetname' 't' 'target' 'out'", 580, 620) +
                point_text("info_teleport_destination", "out", "80 0 0")};
    CHECK(rig.wait(1).uses() == 0);
    rig.use("t");
    CHECK(rig.wait(0.2F).uses() == 1);
}

TEST_CASE("a loop or a flood of firings is cut with a warning, and the game goes on") {
    const auto [keys, copies] =
        GENERATE(table<std::string, int>({{"'target' 'a'", 1},
                                          {"'target' 'a'", 40},
                                          {"'target' 'a' 'delay' '0.001'", 3},
                                          {"'target' 'probe'", 5000},
                                          {"'delay' '9'", 5000}}));
    std::string entities = trigger_text("trigger_once", "'target' 'a'", -8, 8);
    for (int i = 0; i < copies; ++i) {
        entities += logic_text("trigger_relay", "a", keys);
    }
    Rig rig{in_q1, entities};
    EntityId cut_at = no_entity;
    for (int i = 0; i < 50; ++i) {
        cut_at = std::min(cut_at, rig.tick(forward).cut_at);
    }
    REQUIRE(cut_at != no_entity);
    CHECK_THAT(cut_warning(cut_at, rig.level), says("test.map:") && says("loop"));
    CHECK(rig.origin().x > 50);
}

TEST_CASE("a loop with a delay is not cut, and a player in noclip touches nothing") {
    Rig rig{in_q1, logic_text("trigger_relay", "again", "'target' 'a'") +
                       logic_text("trigger_relay", "a", "'target' 'probe'") +
                       logic_text("trigger_relay", "a", "'target' 'again' 'delay' '1'") +
                       trigger_text("trigger_once", "'target' 'a'", -8, 8)};
    rig.perform(Action::noclip);
    CHECK(rig.wait(1).uses() == 0);
    rig.perform(Action::noclip);
    CHECK(rig.wait(4.5F).uses() == 5);
}

}  // namespace strafelab::test
