#include "movement/games/games.hpp"
#include "run/state_text.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/entity_hall.hpp"
#include "support/playing.hpp"

namespace strafelab::test {

TEST_CASE(
    "a state that is written as text and read back is the same, and plays on with the same bits") {
    Play play{entity_hall(), EACH_MODEL};
    const GameState start = play.state;
    Dice dice{3};
    Command command;
    Snapshot copy;
    SceneCache cache{play.level.bodies};
    std::vector<std::string> warnings;
    for (int tick = 0; tick < 3000; ++tick) {
        if (tick % 500 == 0) {
            play.perform(Action::next_spawn);
        }
        if (tick % 20 == 0) {
            copy = parse_state(state_text({play.state}, start, play.level), start, play.level,
                               warnings);
        }
        dice.fidget(command);
        const bool fire = dice.one_in(50);
        play.tick(command, fire);
        play_tick(copy.game, {command, fire}, play.tuning, play.level, cache);
        if (copy.game != play.state || hash_of(copy.game) != hash_of(play.state)) {
            FAIL(tick << ": " << state_text(copy, start, play.level) << "\n"
                      << state_text({play.state}, start, play.level));
        }
    }
    CHECK(warnings.empty());
    CHECK(hash_of(start) != hash_of(play.state));
}

TEST_CASE("a state's missing keys take their starting values, and bad ones are refused") {
    const Play play{world_text() + start_text("5 6 70") +
                    trigger_text("trigger_once", "", 100, 200)};
    std::vector<std::string> warnings;
    const auto parsed = [&](const std::string& text) {
        return parse_state(text, play.state, play.level, warnings).game;
    };
    CHECK(parsed("z=300 vx=12.5").player.origin == glm::vec3{5, 6, 300});
    CHECK(parsed("z=300 vx=12.5").player.velocity == glm::vec3{12.5F, 0, 0});
    CHECK(parsed("trigger_once@100_-64_0.gone=1").entities[0].gone);
    CHECK(warnings.empty());
    CHECK_THROWS_WITH(parsed("model=99"),
                      says("from 0 to " + std::to_string(game_rows.size() - 1)));
    CHECK_THROWS_WITH(parsed("x=nan"), says("finite number"));
    CHECK_THROWS_WITH(parsed("speed=1"), says("unknown key 'speed'"));
    CHECK_THROWS_WITH(parsed("trigger_once@100_-64_0.speed=1"), says("unknown key"));

    CHECK(parsed("spawn=3 mover0.wait=1 func_door@1_2_3.gone=1").spawn == 0);
    CHECK(warnings ==
          std::vector<std::string>{
              "state: skipped 'func_door@1_2_3' and 1 more, which the map does not have"});
}

TEST_CASE("a state names a machine so that adding another before it changes nothing") {
    const std::string door =
        entity_text("func_door", "'angle' '-1'", box_text({50, -50, 0}, {66, 50, 128}));
    Play before{world_text() + start_text() + door};
    const GameState start = before.state;
    before.hold({}, 0.5F);

    Play after{world_text() + start_text() +
               entity_text("func_plat", "", box_text({900, 0, 0}, {999, 99, 99})) + door};
    std::vector<std::string> warnings;
    after.state = parse_state(state_text({before.state}, start, before.level), after.state,
                              after.level, warnings)
                      .game;
    CHECK(after.pose_of("func_door") == before.pose_of("func_door"));
    CHECK(after.pose_of("func_door").offset.z == near(49, 1.5));
    CHECK(warnings.empty());
}

}  // namespace strafelab::test
