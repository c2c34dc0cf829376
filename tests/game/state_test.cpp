#include "game/state_text.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/playing.hpp"

namespace strafelab::test {

TEST_CASE("a state that is written as text and read back plays on with the same bits") {
    Play play{world_text(box_text({100, -300, 0}, {400, 300, 16}) +
                         box_text({-400, -300, 0}, {-100, 300, 70}, "*water")) +
                  start_text() +
                  entity_text("func_plat", "'height' '60'", box_text({-64, 99, 0}, {64, 300, 68})),
              EACH_MODEL};
    const Settings& settings = play.tuning.settings;
    Dice dice{3};
    Command command;
    GameState copy;
    for (int tick = 0; tick < 3000; ++tick) {
        if (tick % 500 == 0) {
            act(play.state, Action::respawn, settings, play.level);
        }
        if (tick % 20 == 0) {
            copy = parse_state(state_text(play.state, settings, play.level), settings, play.level);
        }
        dice.fidget(command);
        const bool fire = dice.one_in(50);
        play.tick(command, fire);
        play_tick(copy, {command, fire}, play.tuning, play.level);
        if (tick % 20 == 19) {
            REQUIRE(state_text(copy, settings, play.level) ==
                    state_text(play.state, settings, play.level));
        }
    }
}

TEST_CASE("a state's missing keys take their starting values, and bad ones are refused") {
    const Level level = level_of(world_text() + start_text("5 6 70"));
    const GameState state = parse_state("z=300 vx=12.5", {}, level);
    CHECK(state.player.origin == glm::vec3{5, 6, 300});
    CHECK(state.player.velocity == glm::vec3{12.5F, 0, 0});
    CHECK(parse_state("spawn=3 mover0.wait=1", {}, level).spawn == 0);
    CHECK_THROWS_WITH(parse_state("model=9", {}, level), says("from 0 to 5"));
    CHECK_THROWS_WITH(parse_state("x=nan", {}, level), says("finite number"));
    CHECK_THROWS_WITH(parse_state("speed=1", {}, level), says("unknown key 'speed'"));
}

}  // namespace strafelab::test
