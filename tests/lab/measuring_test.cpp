#include "lab/features/landing.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/ruler.hpp"
#include "lab/features/target_lines.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"
#include "tools/measure/trials.hpp"

namespace strafelab::test {
namespace {

/// A floor that ends at x = 0, and another beyond a pit.
std::string pit_text(float gap, float rise) {
    return entity_text("worldspawn", "",
                       box_text({-1024, -256, -512}, {0, 256, 0}) +
                           box_text({0, -256, -600}, {gap, 256, -512}) +
                           box_text({gap, -256, -512}, {2048, 256, rise})) +
           start_text("-8 0 24");
}

void rule_between(Sitting& game, glm::vec3 from, glm::vec3 to) {
    for (const glm::vec3 point : {from, to}) {
        execute(*game.lab, "setpos " + number_text(point.x) + " 0 " + number_text(point.z + 25.0F) +
                               " 90 0; ruler");
    }
    game.wait(0.5);
}

}  // namespace

TEST_CASE("setpos goes where viewpos said, and a recording of it replays") {
    Sitting game;
    game.use_file("record", "run.csv");
    press(*game.lab, "w");
    game.wait(0.3);
    game.lab->session.controls.face(10.0F, -33.5F);
    const glm::vec3 origin = game.player().origin;
    execute(*game.lab, "viewpos");
    const std::string line = game.last_notice();
    execute(*game.lab, "setpos 900 900 300 0 0");
    game.wait(0.3);
    execute(*game.lab, line);
    CHECK(game.player().origin == origin);
    CHECK(game.player().velocity == glm::vec3{0.0F});
    CHECK(game.lab->session.controls.yaw() == -33.5F);
    game.wait(0.3);
    execute(*game.lab, "record");
    CHECK_FALSE(
        first_difference(read_run(game.folder / "run.csv"), game.lab->session.map().level()));

    const glm::vec3 before = game.player().origin;
    for (const char* bad :
         {"setpos 1 2", "setpos 1 2 x", "setpos 1e9 0 0", "setpos 0 0 99 nan 0"}) {
        execute(*game.lab, bad);
        CHECK_THAT(game.last_notice(), says("expected"));
    }
    CHECK(game.player().origin == before);
}

TEST_CASE("setpos gives no best time, before a lap or during it") {
    const std::string start = GENERATE(std::string{}, trigger_text("trigger_start", "", -64, 64));
    Sitting game{world_text() + start_text() + start +
                 trigger_text("trigger_finish", "", 600, 608)};
    const auto run_after = [&game](double seconds, const char* line) {
        execute(*game.lab, "restart");
        press(*game.lab, "w");
        game.wait(seconds);
        execute(*game.lab, line);
        game.wait(3.0);
        return game.lab->feature<Racing>().best_time();
    };
    CHECK_FALSE(run_after(0.0, "setpos 500 0 25"));
    CHECK_FALSE(run_after(0.1, "setpos 500 0 25"));
    CHECK_FALSE(run_after(0.6, "setpos 500 0 25"));
    CHECK_FALSE(run_after(0.0, "setpos 0 0 99"));
    CHECK(run_after(0.0, "viewpos"));
}

TEST_CASE("a jump crosses less to a higher floor, and to a level one what the figure says") {
    const Settings settings =
        tuning_of(GENERATE("default", "quake", "quake2", "quake3", "source")).settings;
    const EdgeJump jump = running_jump(settings);
    const float level = reach_of(jump, 0.0F, settings).value_or(0.0F);
    CHECK(level == near(widest_gap(settings, sprint(settings)).value_or(0.0F), 1.125));
    CHECK(reach_of(jump, 32.0F, settings).value_or(level) < level - 16.0F);
    CHECK(reach_of(jump, -128.0F, settings).value_or(level) > level + 16.0F);
    CHECK_FALSE(reach_of(jump, 100.0F, settings));
}

TEST_CASE("the ruler says what a gap takes, and allows for its height") {
    using Takes = RulerReading::Takes;
    const Settings settings = tuning_of("default").settings;
    const float past_a_jump = widest_gap(settings, sprint(settings)).value_or(0.0F) + 16.0F;
    const auto [gap, rise, takes] =
        GENERATE_COPY(table<float, float, Takes>({{16.0F, 0.0F, Takes::walk},
                                                  {128.0F, -256.0F, Takes::walk},
                                                  {128.0F, 32.0F, Takes::jump},
                                                  {past_a_jump, 0.0F, Takes::strafe_jump},
                                                  {past_a_jump, -64.0F, Takes::jump},
                                                  {128.0F, 100.0F, Takes::more},
                                                  {1500.0F, 0.0F, Takes::more}}));
    CAPTURE(gap, rise);
    Sitting game{pit_text(std::round(gap), rise)};
    rule_between(game, {-1, 0, 0}, {gap + 2.0F, 0, rise});
    REQUIRE(game.lab->feature<Ruler>().reading());
    CHECK(game.lab->feature<Ruler>().reading().value_or(RulerReading{}).takes == takes);
    execute(*game.lab, "ruler");
    CHECK_FALSE(game.lab->feature<Ruler>().from());
}

TEST_CASE("the ruler reads again when the cvars change") {
    Sitting game{pit_text(128, 100)};
    rule_between(game, {-1, 0, 0}, {130, 0, 100});
    execute(*game.lab, "sv_gravity 200");
    game.wait(0.5);
    CHECK(game.lab->feature<Ruler>().reading().value_or(RulerReading{}).takes ==
          RulerReading::Takes::jump);
}

TEST_CASE("the landing mark of a player who stands still is that of a running jump") {
    const auto [gap, rise, verdict] =
        GENERATE(table<float, float, std::string>({{128.0F, 16.0F, "16 up\nClears the gap"},
                                                   {128.0F, 100.0F, "Misses the ledge"},
                                                   {1500.0F, 0.0F, "512 down"}}));
    Sitting game{pit_text(gap, rise)};
    game.wait(0.3);
    const std::string text =
        landing_text(landing_of(game.lab->session.game(), 0.0F, game.settings()));
    CHECK_THAT(text, says("At a run"));
    CHECK_THAT(text, says(verdict));
}

TEST_CASE("a line leads from a trigger to what it fires, past a relay that has no place") {
    const std::vector<TargetLine> lines = target_lines(level_of(
        world_text() + start_text() + trigger_text("trigger_multiple", "'target' 'a'", 100, 200) +
        entity_text("trigger_relay", "'targetname' 'a' 'target' 'b'") +
        entity_text("func_door", "'targetname' 'b'", box_text({400, 0, 0}, {416, 64, 128}))));
    REQUIRE(lines.size() == 1);
    CHECK(glm::distance(lines[0].from, {150, 0, 64}) < 1.0F);
    CHECK(glm::distance(lines[0].to, {408, 32, 64}) < 1.0F);
}

TEST_CASE("the comparing ghost tells how far ahead it stopped, and is not seen from close by") {
    Sitting game;
    execute(*game.lab, "swap; sv_friction 2; swap; twin");
    game.wait(0.2);
    CHECK_FALSE(game.lab->feature<Racing>().twin_lead());
    press(*game.lab, "w");
    game.wait(1.0);
    CHECK_FALSE(game.lab->feature<Racing>().twin_lead());
    game.lab->session.controls.release("w");
    game.wait(3.0);
    const Sample ghost = game.lab->feature<Racing>().poses(0.0, false).at(0).sample;
    const float lead = game.lab->feature<Racing>().twin_lead().value_or(0.0F);
    CHECK(lead > 20.0F);
    CHECK(lead == near(ghost.origin.x - game.player().origin.x, 0.01));

    CHECK(ghost_opacity(56.0F, 50.0F, 90.0F) == 0.0F);
    CHECK(ghost_opacity(56.0F, 150.0F, 90.0F) == 1.0F);
    CHECK(ghost_opacity(56.0F, 150.0F, 30.0F) == 0.0F);
}

}  // namespace strafelab::test
