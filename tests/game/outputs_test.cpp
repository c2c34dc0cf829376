#include "support/catch.hpp"
#include "support/source_play.hpp"

namespace strafelab::test {

using namespace std::string_literals;

TEST_CASE("Source's teleporter keeps the velocity and, with a landmark, the offset and view") {
    Play play =
        source_play(players_trigger("trigger_teleport", "'target' 'Far'", 200) +
                    players_trigger("trigger_teleport", "'target' 'far' 'landmark' 'mark'", 400) +
                    trigger_text("trigger_teleport", "'target' 'far'" + flags_text(8), 600, 700) +
                    point_text("info_target", "far", "0 2000 100") +
                    point_text("info_target", "mark", "400 0 0"));
    CHECK_FALSE(visit(play, 250, {100, 0, 0}).kept_view);
    CHECK(play.origin() == glm::vec3{0, 2000, 124});
    CHECK(play.state.player.velocity.x == 100.0F);
    CHECK(visit(play, 450).kept_view);
    CHECK(glm::distance(play.origin(), {50, 2000, 160}) < 0.5F);
    CHECK_FALSE(visit(play, 650).teleported);
}

TEST_CASE("a boost for leaving a trigger does not follow a respawn, though its other outputs do") {
    const std::string delay = GENERATE("0", "0.2");
    Play play =
        source_play(players_trigger("trigger_multiple",
                                    "'OnEndTouch' '!activator,AddOutput,basevelocity 900," + delay +
                                        ",-1' "
                                        "'OnEndTouch' '!activator,AddOutput,gravity 0.5," +
                                        delay +
                                        ",-1' "
                                        "'OnEndTouch' 'gate,Kill,," +
                                        delay + ",-1' ",
                                    200) +
                    players_trigger("trigger_multiple", "'targetname' 'gate'", 600));
    visit(play, 250);
    act(play.state, Action::respawn, play.tuning.settings, play.level, play.cache);
    play.hold({}, 0.5F);
    CHECK(play.origin().x == 0.0F);
    CHECK(play.state.gravity == 1.0F);
    CHECK(std::ranges::count(play.state.entities, true, &EntityState::gone) == 1);

    visit(play, 250);
    visit(play, 1000);
    play.hold({}, 0.5F);
    CHECK(play.origin().x > 1050.0F);
}

TEST_CASE("outputs that are not run are counted") {
    const Play play = source_play(players_trigger(
        "trigger_multiple",
        "'OnStartTouch' '!self,Disable,,0,-1' 'OnStartTouch' '!activator,SetHealth,5,0,-1' "
        "'OnStartTouch' 'nobody,Enable,,0,-1' 'OnUser1' '!self,Enable,,0,-1' ",
        200));
    CHECK(play.level.left_out == LeftOut{{"outputs that are not run", 3}});
}

TEST_CASE("in Source a team's spawn point comes first") {
    const Play play =
        source_play(entity_text("info_player_counterterrorist", "'origin' '300 0 0'"));
    CHECK(play.origin().x == 300.0F);
}

TEST_CASE("a direction's missing numbers are 0") {
    const Play play = source_play(trigger_text("func_door", "'movedir' '90'", 200, 300) +
                                  trigger_text("func_door", "'movedir' 'up'", 600, 700));
    CHECK(unit(play.level.entities.at(0).travel.min) == -upward);
    CHECK(std::ranges::count_if(play.level.warnings, [](const MapWarning& warning) {
              return warning.message == "ignored movedir: expected up to three numbers, found 'up'";
          }) == 1);
}

TEST_CASE("a filter goes by the name that an output gives the player") {
    const bool negated = GENERATE(false, true);
    Play play = source_play(
        players_trigger("trigger_multiple",
                        "'OnStartTouch' '!activator,AddOutput,targetname hop,0.1,-1' "
                        "'OnStartTouch' '!activator\x1B"
                        "AddOutput\x1Btargetname default\x1B"
                        "1\x1B-1'",
                        200) +
        players_trigger("trigger_teleport", "'target' 'far' 'filtername' 'f'", 400) +
        point_text("info_target", "far", "0 2000 0") +
        logic_text("filter_activator_name", "f",
                   negated ? "'filtername' 'hop' 'Negated' '1'" : "'filtername' 'hop'"));
    CHECK(visit(play, 450).teleported == negated);
    visit(play, 250);
    play.hold({}, 0.2F);
    CHECK(visit(play, 450).teleported != negated);
    play.hold({}, 1.0F);
    CHECK(visit(play, 450).teleported == negated);
}

TEST_CASE("a booster acts on leaving, as often as it says, and Source's push goes along pushdir") {
    Play play =
        source_play(players_trigger("trigger_multiple",
                                    "'OnEndTouch' '!activator,AddOutput,basevelocity 0 300 0,0,1' "
                                    "'OnStartTouch' '!activator,AddOutput,gravity 0.5,0,-1'",
                                    200) +
                    players_trigger("trigger_push", "'pushdir' '0 90 0' 'speed' '500'", 400));
    for (const float boost : {300.0F, 0.0F}) {
        visit(play, 250);
        play.hold({}, 0.1F);
        CHECK(play.state.player.velocity.y == 0.0F);
        visit(play, 0);
        play.hold({}, 0.1F);
        CHECK(play.state.player.velocity.y == boost);
    }
    CHECK(play.state.gravity == 0.5F);
    visit(play, 450);
    CHECK(play.state.carried.y == near(500.0, 0.01));
}

TEST_CASE("outputs switch brushes and triggers, and work doors by way of buttons and relays") {
    Play play = source_play(
        players_trigger("trigger_multiple",
                        "'targetname' 't' 'StartDisabled' '1' 'OnTrigger' 'b,Press,,0,-1'", 200) +
        logic_text("logic_auto", "a", "'OnMapSpawn' 't,Enable,,1,-1'") +
        solid_text("func_button", "'targetname' 'b' 'OnPressed' 'r,Trigger,,0,-1'") +
        logic_text(
            "logic_relay", "r",
            "'OnTrigger' 'd,Open,,0,-1' 'OnTrigger' 'w,Toggle,,0,1' 'OnTrigger' 'k,Kill,,0,1'") +
        solid_text(
            "func_door",
            "'targetname' 'd' 'movedir' '-90 0 0' 'wait' '-1' 'OnFullyOpen' 't,Kill,,0,-1'") +
        solid_text("func_brush", "'targetname' 'w' 'StartDisabled' '1'") +
        solid_text("func_wall", "'targetname' 'k'"));
    CHECK(play.level.warnings.empty());
    visit(play, 250);
    play.hold({}, 1.0F);
    CHECK_FALSE(play.pose_of(":w@").present);
    CHECK(play.pose_of(":k@").present);
    play.hold({}, 1.5F);
    CHECK(play.pose_of(":w@").present);
    CHECK_FALSE(play.pose_of(":k@").present);
    CHECK(play.pose_of(":d@").offset.z == near(64.0, 0.01));
    CHECK(play.state.entities[play.id_of(":t@")].gone);
}

TEST_CASE("a func_brush is solid as its Solidity and StartDisabled say") {
    const auto [keys, solid] =
        GENERATE(table<std::string, bool>({{"", true},
                                           {"'Solidity' '1'", false},
                                           {"'StartDisabled' '1'", false},
                                           {"'Solidity' '2' 'StartDisabled' '1'", true}}));
    Play play = source_play(solid_text("func_brush", keys, {100, -64, 0}, {132, 64, 128}));
    play.hold({.forward = 1.0F}, 1.5F);
    CHECK((play.origin().x < 100.0F) == solid);
}

TEST_CASE("a filter_multi asks all of its parts, or any") {
    const auto [type, passes] = GENERATE(table<const char*, bool>({{"0", false}, {"1", true}}));
    Play play = source_play(
        players_trigger("trigger_teleport", "'target' 'far' 'filtername' 'both'", 200) +
        point_text("info_target", "far", "0 2000 100") +
        logic_text("filter_multi", "both",
                   "'filter01' 'class' 'filter02' 'name' 'filtertype' '"s + type + "'") +
        logic_text("filter_activator_class", "class", "'filterclass' 'player'") +
        logic_text("filter_activator_name", "name", "'filtername' 'runner'"));
    CHECK(visit(play, 250).teleported == passes);
}

TEST_CASE("a locked door stays shut until it is unlocked") {
    Play play =
        source_play(solid_text("func_door", "'targetname' 'gate' 'movedir' '-90 0 0' 'wait' '-1'" +
                                                flags_text(2048)) +
                    players_trigger("trigger_multiple", "'OnStartTouch' 'gate,Open,,0.1,-1'", 200) +
                    players_trigger("trigger_multiple", "'OnStartTouch' 'ga*,Unlock,,0,-1'", 800));
    const auto height_after = [&play](float x) {
        visit(play, x);
        play.hold({}, 2);
        return play.pose_of("func_door").offset.z;
    };
    CHECK(height_after(250) == 0.0F);
    CHECK(height_after(850) == 0.0F);
    CHECK(height_after(250) > 60.0F);
}

TEST_CASE("a func_movelinear goes its distance when it is opened") {
    Play play = source_play(
        solid_text("func_movelinear",
                   "'targetname' 'lift' 'movedir' '-90 0 0' 'movedistance' '256' 'speed' '200'") +
        players_trigger("trigger_multiple", "'OnStartTouch' 'lift,Open,,0,-1'", 200));
    visit(play, 250);
    play.hold({}, 2);
    CHECK(play.pose_of("func_movelinear").offset == glm::vec3{0, 0, 256});
}

TEST_CASE("a player_speedmod makes the player's time run faster") {
    const auto distance_at = [](const std::string& scale) {
        Play play = source_play(
            logic_text("player_speedmod", "mod") +
            players_trigger("trigger_multiple",
                            "'OnStartTouch' 'mod,ModifySpeed," + scale + ",0,-1'", -50));
        play.hold({.forward = 1}, 1);
        const float from = play.origin().x;
        play.hold({.forward = 1}, 1);
        return play.origin().x - from;
    };
    CHECK(distance_at("2") == near(2 * distance_at("1"), 1));
}

TEST_CASE("in Source's models a jump takes the speed of a rising floor") {
    const auto rise_speed = [](bool takes_velocity) {
        Play play = source_play(
            solid_text("func_door",
                       "'targetname' 'lift' 'movedir' '-90 0 0' 'speed' '200' 'lip' '-400'") +
                players_trigger("trigger_multiple", "'OnStartTouch' 'lift,Open,,0.5,-1'", 200),
            "source-bhop");
        play.tuning.settings.variants.ground_velocity = takes_velocity;
        visit(play, 250);
        play.state.player = {.origin = {530, 530, 89}};
        play.hold({}, 0.8F);
        play.tick({.jump = true});
        play.tick();
        return play.state.player.velocity.z;
    };
    CHECK(rise_speed(true) - rise_speed(false) == near(200, 1.5));
}

TEST_CASE("an output to a class reaches the locks of its doors, and the outputs of its triggers") {
    Play play = source_play(
        solid_text("func_door",
                   "'targetname' 'gate' 'movedir' '-90 0 0' 'wait' '-1'" + flags_text(2048)) +
        players_trigger("trigger_multiple",
                        "'OnStartTouch' '!activator,AddOutput,gravity 0.5,0,-1'", 800) +
        players_trigger(
            "trigger_once",
            "'OnStartTouch' 'func_door,Unlock,,0,-1' 'OnStartTouch' 'gate,Open,,0.1,-1' "
            "'OnStartTouch' 'trigger_multiple,Disable,,0,-1'",
            200));
    visit(play, 250);
    play.hold({}, 2.0F);
    CHECK(play.pose_of("func_door").offset.z > 50.0F);
    visit(play, 850);
    CHECK(play.state.gravity == 1.0F);
}

TEST_CASE("a Source teleporter's target may end in a star, and its origin may lack a number") {
    Play play = source_play(players_trigger("trigger_teleport", "'target' 'Stage*'", 200) +
                            point_text("info_teleport_destination", "stage_2", "1000 500"));
    visit(play, 250);
    CHECK(play.origin().x == 1000.0F);
    CHECK(play.origin().y == 500.0F);
    CHECK(play.level.warnings.empty());
}

}  // namespace strafelab::test
