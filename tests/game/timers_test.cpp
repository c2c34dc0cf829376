// The courses of the timers' servers.

#include "support/catch.hpp"
#include "support/source_play.hpp"

namespace strafelab::test {
namespace {

std::string named_zone(const std::string& name, float from) {
    return players_trigger("trigger_multiple", "'targetname' '" + name + "'", from);
}

TimerZone zone(const char* type, float from, int track = 0, int data = 0) {
    return {type, track, {from, -64, 0}, {from + 100, 64, 128}, data};
}

/// Visits each place, and the open floor after it. Returns whether a lap was finished.
bool finishes_by(Play& play, std::initializer_list<float> places) {
    bool has_finished = false;
    for (const float x : places) {
        has_finished = visit(play, x).course_finished || has_finished;
        visit(play, -900);
    }
    return has_finished;
}

}  // namespace

TEST_CASE("Source's triggers are a course by their names, and each bonus is its own") {
    Play play = source_play(named_zone("mod_zone_start", 200) + named_zone("MOD_ZONE_END", 400) +
                            named_zone("mod_zone_bonus_2_start", 600) +
                            named_zone("mod_zone_bonus_2_end", 800));
    CHECK_FALSE(finishes_by(play, {250, 850}));
    CHECK(finishes_by(play, {450}));
    CHECK_FALSE(finishes_by(play, {650, 450}));
    CHECK(finishes_by(play, {850}));
    CHECK(play.state.course.track == 2);
}

TEST_CASE("Half-Life's timer buttons start and stop the clock, and outrank a level change") {
    Rig rig{in_hl,
            trigger_text("func_button", "'target' 'counter_start'", 200, 210) +
                trigger_text("trigger_changelevel", "'map' 'next'", 400, 500) +
                trigger_text("func_button", "'target' 'counter_off'", 600, 610),
            "kz", "0 0 36"};
    CHECK_FALSE(finishes_by(rig, {180, 450}));
    CHECK(finishes_by(rig, {580}));
}

TEST_CASE("a zone file outranks the map's own marks") {
    Play play = source_play(named_zone("mod_zone_start", 200) + named_zone("mod_zone_end", 400),
                            "default", {zone("end", 800)});
    CHECK_FALSE(finishes_by(play, {250, 450}));
    CHECK(finishes_by(play, {850}));
}

TEST_CASE("a zone with the box of a button or a teleporter stands for that entity") {
    const Box button{{200, -64, 0}, {216, 64, 64}};
    const Box teleporter{{800, -64, 0}, {900, 64, 128}};
    Play play = source_play(solid_text("func_button", "", button.min, button.max) +
                                solid_text("trigger_teleport", flags_text(1) + "'target' 'jail'",
                                           teleporter.min, teleporter.max) +
                                point_text("info_teleport_destination", "jail", "0 900 0"),
                            "source-bhop",
                            {{"start", 0, button.min - 1.0F, button.max + 1.0F},
                             {"end", 0, teleporter.min, teleporter.max}});
    CHECK(finishes_by(play, {180, 790}));
}

TEST_CASE("a named zone works only while its trigger does") {
    const auto keys = GENERATE("'startdisabled' '1'", "'filtername' 'winners'");
    Play play =
        source_play(named_zone("mod_zone_start", 200) +
                    players_trigger("trigger_multiple",
                                    "'targetname' 'mod_zone_end' " + std::string{keys}, 400) +
                    logic_text("filter_activator_name", "winners", "'filtername' 'winner'") +
                    players_trigger("trigger_multiple",
                                    "'OnStartTouch' 'mod_zone_end,Enable,,0,-1' "
                                    "'OnStartTouch' '!activator,AddOutput,targetname winner,0,-1'",
                                    600));
    CHECK_FALSE(finishes_by(play, {250, 450}));
    CHECK(finishes_by(play, {650, 450}));
}

TEST_CASE("a restart puts the player on the floor, however far below it the zone reaches") {
    TimerZone start = zone("start", 200);
    start.low.z = GENERATE(0.0F, -8.0F, -48.0F, -200.0F, -3000.0F);
    Play play = source_play("", "source-bhop", {start, zone("end", 800)});
    play.perform(Action::restart);
    play.hold({}, 0.5F);
    CHECK(play.origin().x == 250.0F);
    CHECK(play.origin().z == near(24, 1.1));
}

TEST_CASE("a crouching player of any model touches a zone that stands on the floor") {
    MapData map = read_map(world_text() + start_text(), "test.map", false);
    map.zones = {zone("start", -50), zone("end", 100)};
    Play play{build_level(std::move(map), Purpose::simulate), EACH_MODEL};
    play.hold({.crouch = true}, 1.0F);
    CHECK(play.state.course.phase == Course::Phase::ready);
    play.hold({.forward = 1, .crouch = true}, 3.0F);
    CHECK(play.state.course.phase == Course::Phase::finished);
}

TEST_CASE("zones for a bonus leave the main course its own kind of start") {
    Play play = source_play(players_trigger("trigger_changelevel", "'map' 'next'", 400), "default",
                            {zone("start", 1000, 1), zone("end", 1400, 1)});
    play.tick({.forward = 1});
    CHECK(finishes_by(play, {450}));
    play.perform(Action::next_track);
    play.hold({.forward = 1}, 0.1F);
    CHECK(play.state.course.phase == Course::Phase::ready);
    CHECK(finishes_by(play, {1200, 1450}));
}

TEST_CASE("a start zone holds the speed to its own limit, or else to the server's") {
    const auto [preset_name, own_limit, speed] = GENERATE(table<const char*, int, double>(
        {{"source-surf", 0, 350}, {"source-bhop", 0, 290}, {"css", 0, 900}, {"css", 400, 400}}));
    Play play = source_play("", preset_name, {zone("start", 200, 0, own_limit), zone("end", 800)});
    visit(play, 250, {900, 0, 0});
    CHECK(play.state.player.velocity.x == near(speed, 0.01));
}

TEST_CASE("a stage is a split, and restarting it keeps the clock running") {
    Play play = source_play("", "source-surf",
                            {zone("start", 200), zone("stage", 400, 0, 2), zone("end", 800)});
    finishes_by(play, {250, 450, 450});
    CHECK(play.state.course.splits == 1);
    play.perform(Action::restart_stage);
    CHECK(play.origin().x == 450.0F);
    CHECK(play.state.course.phase == Course::Phase::running);
    CHECK(finishes_by(play, {850}));
}

TEST_CASE("restarting a stage that has no floor goes back to the last one that has") {
    TimerZone in_air = zone("stage", 600, 0, 3);
    in_air.low.z = 500;
    in_air.high.z = 700;
    const bool has_stage_2 = GENERATE(false, true);
    Play play = source_play("", "source-surf",
                            {zone("start", 200), zone(has_stage_2 ? "stage" : "other", 400, 0, 2),
                             in_air, zone("end", 800)});
    finishes_by(play, {250, 450});
    play.state.player.origin = {650, 0, 600};
    play.tick();
    REQUIRE(play.state.course.stage == 3);
    play.perform(Action::restart_stage);
    CHECK(play.origin().x == (has_stage_2 ? 450.0F : 250.0F));
}

TEST_CASE("a stop zone ends a run of its own track, and a teleport zone moves the player") {
    TimerZone teleport = zone("teleport", 1000);
    teleport.destination = {0, 2000, 100};
    Play play = source_play(
        "", "source-surf",
        {zone("start", 200), zone("stop", 400), zone("stop", 600, 1), zone("end", 800), teleport});
    CHECK_FALSE(finishes_by(play, {250, 450, 850}));
    CHECK(finishes_by(play, {250, 650, 850}));
    visit(play, 1050);
    CHECK(play.origin() == glm::vec3{0, 2000, 124});
}

TEST_CASE("in Source a hurting trigger kills in time, unless the map has a timer") {
    const bool has_timer = GENERATE(false, true);
    Play play =
        source_play(players_trigger("trigger_hurt", "'damage' '50'", 1000), "source-surf",
                    has_timer ? TimerZones{zone("start", 200), zone("end", 800)} : TimerZones{});
    visit(play, 1050);
    play.hold({}, 1.4F);
    CHECK(play.origin().x == 1050.0F);
    play.hold({}, 0.2F);
    CHECK((play.origin().x == 1050.0F) == has_timer);
}

}  // namespace strafelab::test
