#include "support/catch.hpp"
#include "support/rig.hpp"
#include "support/scenes.hpp"

#include <bit>

namespace strafelab::test {

TEST_CASE("a door has its game's travel, speed and wait, and fires when its game does") {
    struct Row {
        std::string game, keys;
        float travel, speed, wait;
        std::array<int, 3> uses;  ///< On its way, open, and shut again.
    };
    const Row row = GENERATE(
        Row{in_q1, "'lip' '0'", 56, 100, 3, {1, 1, 1}}, Row{in_q2, "", 58, 100, 3, {1, 1, 1}},
        Row{in_q3, "", 58, 400, 2, {0, 1, 1}}, Row{in_q3, "'lip' '0'", 66, 400, 2, {0, 1, 1}},
        Row{in_hl, "'wait' '4'", 64, 100, 4, {0, 1, 2}});
    Rig rig{row.game,
            solid_text("func_door", "'targetname' 'd' 'target' 'probe' 'angle' '-1' " + row.keys)};
    rig.use("d");
    rig.wait(0.12F);
    CHECK(rig.offset().z == near(rig.state.time * double{row.speed}, 0.1));
    CHECK(rig.uses() == row.uses[0]);
    CHECK(rig.wait(row.travel / row.speed + row.wait - 0.17F).offset().z == row.travel);
    CHECK(rig.uses() == row.uses[1]);
    CHECK(rig.wait(0.1F).offset().z < row.travel);
    CHECK(rig.wait(1).offset().z == 0);
    CHECK(rig.uses() == row.uses[2]);
}

TEST_CASE("a plain door opens from its game's distance, and a named or shootable one does not") {
    const auto opens = [](const std::string& game, const std::string& keys, glm::vec3 place) {
        Rig rig{game,
                solid_text("func_door", "'angle' '-1' " + keys, {300, -64, 0}, {316, 64, 128})};
        return rig.go_to(place).wait(0.2F).offset().z > 0;
    };
    for (const std::string& game : {in_q1, in_q2}) {
        CHECK(opens(game, "", {226, 0, 25}));
        CHECK(opens(game, "", {308, 138, 25}));
        CHECK_FALSE(opens(game, "", {221, 0, 25}));
        CHECK_FALSE(opens(game, "'health' '1'", {280, 0, 25}));
        CHECK_FALSE(opens(game, "'targetname' 'd'", {280, 0, 25}));
    }
    CHECK(opens(in_q3, "", {166, 0, 25}));
    CHECK_FALSE(opens(in_q3, "", {162, 0, 25}));
    CHECK_FALSE(opens(in_q3, "", {308, 84, 25}));
    CHECK_FALSE(opens(in_hl, "", {280, 0, 25}));
}

TEST_CASE("a touch opens a Half-Life door, and shows the message of a named Quake one") {
    const char* const preset_name = EACH_MODEL;
    const auto door = [](const char* keys) {
        return solid_text("func_door",
                          std::string{"'angle' '-1' 'wait' '4' 'message' 'Shut' "} + keys,
                          {100, -64, 0}, {116, 64, 128});
    };
    CHECK(Rig{in_hl, door(""), preset_name}.wait(3, forward).origin().x > 200);
    CHECK(Rig{in_q1, door("'targetname' 'd'"), preset_name}.wait(2, forward).message == "Shut");
    CHECK(Rig{in_hl, door("'targetname' 'd'"), preset_name}.wait(2, forward).message.empty());
    CHECK(Rig{in_q3, door("'health' '9'"), preset_name}.shoot().wait(1).offset().z > 100);
}

TEST_CASE("a door's wait, toggle and starts-open follow its game") {
    const auto height = [](const std::string& game, const std::string& keys, float after) {
        Rig rig{game,
                solid_text("func_door", "'targetname' 'd' 'angle' '-1' 'speed' '1000' " + keys)};
        rig.use("d");
        rig.wait(1).use("d");
        return rig.wait(after).offset().z;
    };
    CHECK(height(in_q1, "'wait' '2'", 1.8F) == 56);
    CHECK(height(in_hl, "'wait' '2'", 1.8F) == 0);
    CHECK(height(in_q1, "'wait' '-1'", 9) == 56);
    CHECK(height(in_q3, "'wait' '-1'", 0.3F) == 0);
    CHECK(height(in_q2, flags_text(32), 0.3F) == 0);
    CHECK(height(in_hl, flags_text(32), 0.3F) == 0);
    CHECK(height(in_q3, flags_text(32), 0.3F) == 58);
    CHECK(height(in_q1, flags_text(1), 1) == 0);
    CHECK(height(in_q1, flags_text(1), 4) == 56);
}

TEST_CASE("doors move as one by touch or by team, and only Quake II's arrive together") {
    const auto other = [](const std::string& game, const std::string& keys) {
        Rig rig{game, solid_text("func_door",
                                 "'targetname' 'd' 'angle' '-1' 'speed' '100' 'lip' '2' " + keys) +
                          solid_text("func_door", "'angle' '-1' 'speed' '100' 'lip' '2' " + keys,
                                     {564, 500, 0}, {600, 564, 128})};
        rig.use("d");
        return rig.wait(0.4F).offset("@564_").z;
    };
    CHECK(other(in_q1, "") == near(40, 1));
    CHECK(other(in_q1, flags_text(4)) == 0);
    CHECK(other(in_q2, "") == 0);
    CHECK(other(in_q2, "'team' 't'") == near(80, 2));
    CHECK(other(in_q3, "'team' 't'") == near(40, 1));
    CHECK(other(in_hl, "'team' 't'") == 0);
}

TEST_CASE("a key door opens for good to its own key, and spends it") {
    Rig rig{in_q1,
            solid_text("func_door", "'angle' '-1'" + flags_text(8), {100, -64, 0}, {116, 64, 128}) +
                entity_text("item_key1", "'origin' '0 0 24'") +
                entity_text("item_key2", "'origin' '-200 0 24'")};
    CHECK(rig.wait(1, forward).message == "You need the gold key");
    CHECK(rig.offset().z == 0);
    CHECK(rig.go_to({-200, 0, 25}).wait(9, forward).offset().z == 120);
    CHECK(std::popcount(rig.state.keys) == 1);
}

TEST_CASE("a button fires on arrival, waits and returns") {
    const std::string game = GENERATE(in_q1, in_q2, in_q3, in_hl);
    const float travel = game == in_q2 || game == in_q3 ? 22.0F : 20.0F;
    Rig rig{game, solid_text("func_button", "'target' 'probe'", {17, -32, 0}, {41, 32, 64}),
            EACH_MODEL};
    rig.wait(0.2F).wait(0.1F, forward).go_to({-100, 0, 25});
    CHECK(rig.wait(0.3F).uses() == 0);
    CHECK(rig.wait(0.3F).uses() == 1);
    CHECK(rig.wait(game == in_q2 ? 2.7F : 0.7F).offset().x == travel);
    CHECK(rig.wait(0.9F).offset().x == 0);
    CHECK(rig.uses() == 1);
}

TEST_CASE("some buttons want a shot or a use, and a Half-Life one may stay in") {
    const auto button = [](const std::string& keys) {
        return solid_text("func_button", "'target' 'probe' 'targetname' 'b' " + keys, {300, -32, 0},
                          {308, 32, 64});
    };
    CHECK(Rig{in_q1, button("'health' '1'")}.wait(2, forward).uses() == 0);
    CHECK(Rig{in_q1, button("'health' '1'")}.shoot().wait(1).uses() == 1);
    CHECK(Rig{in_q1, button("")}.shoot().wait(1).uses() == 0);
    CHECK(Rig{in_q2, button("")}.wait(2, forward).uses() == 0);
    CHECK(Rig{in_hl, button("")}.shoot().wait(1).uses() == 1);

    Rig rig{in_hl, button(flags_text(32)), EACH_MODEL};
    CHECK(rig.wait(5, forward).uses() == 1);
    CHECK(rig.offset().x == 4);
    CHECK(rig.go_to({200, 0, 25}).wait(3, forward).uses() == 2);
    CHECK(rig.offset().x == 0);
}

TEST_CASE("a plat rises under a player on its middle, and sinks once they have left") {
    const std::string game = GENERATE(in_q1, in_q2, in_q3, in_hl);
    const float speed = game == in_q1 || game == in_hl ? 150.0F : 200.0F;
    Rig rig{game, solid_text("func_plat", "", {200, -64, 0}, {328, 64, 208}), EACH_MODEL};
    CHECK(rig.go_to({207, 0, 33}).wait(0.5F).offset().z == -200);
    CHECK(rig.go_to({264, 0, 32.125F}).wait(0.5F).offset().z == near(0.5F * speed - 200, 4));
    CHECK(rig.wait(6).origin().z == near(232, 0.3));
    CHECK(rig.go_to({0, 0, 25}).wait(0.9F).offset().z == 0);
    CHECK(rig.wait(0.3F).offset().z < 0);
}

TEST_CASE("a named plat waits for a use") {
    const std::string plat = "'targetname' 'p' 'height' '100'";
    Rig quake{in_q1, solid_text("func_plat", plat)};
    CHECK(quake.wait(5).offset().z == 0);
    quake.use("p");
    CHECK(quake.wait(5).offset().z == -100);

    Rig quake3{in_q3, solid_text("func_plat", plat)};
    CHECK(quake3.go_to({532, 532, 25}).wait(1).offset().z == -100);
    quake3.use("p");
    CHECK(quake3.wait(1).offset().z == 0);

    Rig toggled{in_hl, solid_text("func_plat", plat + flags_text(1))};
    toggled.use("p");
    toggled.wait(1).use("p");
    CHECK(toggled.wait(9).offset().z == 0);
}

TEST_CASE("a secret door steps aside, pauses, slides and retraces its way") {
    const auto [flags, aside] =
        GENERATE(table<int, glm::vec3>({{0, {0, -50, 0}}, {2, {0, 50, 0}}, {4, {0, 0, -50}}}));
    Rig rig{in_q1,
            solid_text("func_door_secret",
                       "'targetname' 's' 'target' 'probe' 't_width' '50'" + flags_text(flags))};
    CHECK(rig.shoot(45).wait(2).uses() == 0);
    rig.use("s");
    CHECK(rig.uses() == 1);
    CHECK(rig.wait(1.9F).offset() == aside);
    CHECK(rig.wait(6.3F).offset() == aside + glm::vec3{64, 0, 0});
    CHECK(rig.wait(2).offset() == aside);
    CHECK(rig.wait(1.6F).offset() == zero_vector);
}

TEST_CASE("a rotating door turns by its distance, and in Half-Life away from the player") {
    const auto degrees = [](const std::string& game, int flags, float y) {
        Rig rig{game, solid_text("func_door_rotating",
                                 "'targetname' 'd' 'origin' '500 0 0' 'distance' '80' 'wait' '4'" +
                                     flags_text(flags),
                                 {500, -4, 0}, {564, 4, 99})};
        rig.go_to({530, y, 25}).use("d");
        return rig.wait(0.85F).pose_of("func_").degrees;
    };
    CHECK(degrees(in_q2, 0, 200) == 80);
    CHECK(degrees(in_q2, 2, 200) == -80);
    CHECK(degrees(in_hl, 0, 200) == -80);
    CHECK(degrees(in_hl, 0, -200) == 80);
    CHECK(degrees(in_hl, 16, 200) == 80);
}

TEST_CASE("func_water is a door made of liquid") {
    Rig rig{in_q2, solid_text("func_water", "'targetname' 'w' 'angle' '-1'", {-64, -64, -98},
                              {64, 64, 0})};
    rig.use("w");
    CHECK(rig.wait(2).offset().z == near(50, 0.3));
    CHECK(rig.state.player.water_level == 3);
    rig.wait(9).use("w");
    CHECK(rig.wait(4.1F).offset().z == 0);
    CHECK(Rig{in_q2, solid_text("func_water", "'angle' '-1'" + flags_text(1))}.offset().z == 66);
}

TEST_CASE("every door that the player blocks turns back, however many there are") {
    const int count = GENERATE(1, 9, 70);
    CAPTURE(count);
    std::string doors;
    for (int door = 0; door < count; ++door) {
        // Each is on its own, hangs just over the player's head, and opens downward.
        doors += solid_text("func_door",
                            "'targetname' 'd' 'angle' '-2' 'lip' '-32' 'dmg' '0'" + flags_text(4),
                            {-64, -64, 60}, {64, 64, 68});
    }
    Rig rig{in_q1, doors};
    rig.use("d");
    rig.wait(1);
    CHECK(rig.origin().z == near(24, 0.1));
    for (BodyId body = 1; body <= static_cast<BodyId>(count); ++body) {
        CHECK(rig.scene().pose_of(body).offset == zero_vector);
    }
}

}  // namespace strafelab::test
