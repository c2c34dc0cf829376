#include "game/harm.hpp"
#include "support/catch.hpp"
#include "support/rig.hpp"

namespace strafelab::test {
namespace {

/// The player starts in a liquid of that depth, on a map of that game.
Play in_liquid(Dialect game, const std::string& liquid, float depth, const std::string& more = "") {
    Play play{world_text(box_text({-64, -64, 0}, {64, 64, depth}, "*" + liquid)) + start_text() +
                  more,
              "quakeworld"};
    play.level.dialect = game;
    return play;
}

/// From the first tick to the respawn; none if the player lives for half a minute.
std::optional<double> seconds_to_die(Play& play) {
    play.tick();
    const double first = play.state.time;
    while (play.state.time < first + 30.0) {
        if (play.tick().placed_facing) {
            return play.state.time - first;
        }
    }
    return std::nullopt;
}

}  // namespace

TEST_CASE("lava and slime kill as in the map's game") {
    const auto [game, liquid, shallow, deep] = GENERATE(
        table<Dialect, std::string, double, double>({{Dialect::quake, "lava", 1.8, 0.6},
                                                     {Dialect::quake, "slime", 24.0, 8.0},
                                                     {Dialect::quake2, "lava", 3.3, 1.1},
                                                     {Dialect::quake2, "slime", 9.9, 3.3},
                                                     {Dialect::quake3, "lava", 2.1, 0.7},
                                                     {Dialect::quake3, "slime", 6.3, 2.1}}));
    CAPTURE(game, liquid);
    for (const auto& [depth, seconds] : {std::pair{8.0F, shallow}, {500.0F, deep}}) {
        Play play = in_liquid(game, liquid, depth);
        play.state.health.bonus_since = -25.0;
        CHECK(seconds_to_die(play).value_or(0.0) == near(seconds, 0.014));
        CHECK(play.message == "You died in " + liquid);
        CHECK(play.state.health.lost == 0);
    }
}

TEST_CASE("a Quake III player starts with 25 more health, which runs down") {
    Play play = in_liquid(Dialect::quake3, "lava", 8);
    CHECK(seconds_to_die(play).value_or(0.0) == near(2.8, 0.014));
}

TEST_CASE("nothing but a strong trigger kills while harm is off") {
    Play play =
        in_liquid(Dialect::quake, "lava", 500, trigger_text("trigger_hurt", "'dmg' '99'", -8, 8));
    play.tuning.harm = false;
    CHECK_FALSE(seconds_to_die(play));
    CHECK(play.state.health == Health{});
}

TEST_CASE("a suit stops slime, and slows lava") {
    const std::string suit = entity_text("item_artifact_envirosuit", "'origin' '0 0 24'");
    Play slime = in_liquid(Dialect::quake, "slime", 8, suit);
    CHECK_FALSE(seconds_to_die(slime));
    Play lava = in_liquid(Dialect::quake, "lava", 8, suit);
    CHECK(seconds_to_die(lava).value_or(0.0) == near(9.0, 0.014));
}

TEST_CASE("a weak trigger_hurt kills as in the map's game") {
    const auto [game, keys, seconds] = GENERATE(
        table<std::string, std::string, double>({{in_q1, "", 19.0},
                                                 {in_q1, "'dmg' '50'", 1.0},
                                                 {in_q2, "", 1.9},
                                                 {in_q2, "'dmg' '25' 'spawnflags' '16'", 3.0},
                                                 {in_hl, "'dmg' '100'", 0.5}}));
    CAPTURE(game, keys);
    Rig play{game, trigger_text("trigger_hurt", keys, -8, 8), "quakeworld"};
    CHECK(seconds_to_die(play).value_or(0.0) == near(seconds, 0.014));
}

}  // namespace strafelab::test
