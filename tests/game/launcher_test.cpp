#include "support/catch.hpp"
#include "support/playing.hpp"

namespace strafelab::test {

TEST_CASE("a shot straight down while standing adds 424 units/s upward") {
    Play play{world_text() + start_text(), EACH_MODEL};
    play.hold({}, 0.5F);
    REQUIRE(play.state.player.velocity.z == 0.0F);
    GameEvents happened = play.tick({.pitch = 90.0F}, true);
    CHECK(happened.fired);
    for (int tick = 0; tick < 9 && !happened.burst; ++tick) {
        happened = play.tick();
    }
    // The middle of a taller box is farther from the burst.
    CHECK(play.state.player.velocity.z == near(424 - (play.tuning.settings.body.height - 56), 0.6));
}

TEST_CASE("the launcher reloads for 0.8 seconds") {
    Play play{world_text() + start_text(), "quake3"};
    std::vector<int> shots;
    for (int tick = 0; tick < 250; ++tick) {
        if (play.tick({}, true).fired) {
            shots.push_back(tick);
        }
    }
    CHECK(shots == std::vector{0, 100, 200});
}

TEST_CASE("a rocket passes through clip, vanishes in sky and bursts on a wall") {
    const auto [texture, burst_at] =
        GENERATE(table<const char*, float>({{"clip", 900}, {"sky1", 0}, {"stone", 300}}));
    Play play{world_text(box_text({300, -99, 0}, {310, 99, 99}, texture) +
                         box_text({900, -99, 0}, {910, 99, 99})) +
              start_text()};
    glm::vec3 burst{0.0F};
    for (int tick = 0; tick < 100; ++tick) {
        burst = play.tick({}, tick == 0).burst.value_or(burst);
    }
    CHECK(burst.x == near(burst_at, 0.1));
    CHECK(play.origin().x == 0.0F);
}

}  // namespace strafelab::test
