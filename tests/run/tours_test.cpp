#include "config/tuning.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

#include <glm/trigonometric.hpp>

namespace strafelab::test {

TEST_CASE("the shipped run finishes the demo level's course, with no cvar changed") {
    const Run run = read_run(source_folder / "assets/runs/course.csv");
    const Level level = level_for(run, Purpose::simulate);
    CHECK(level.warnings.empty());
    CHECK(run.map_hash == level.hash);
    CHECK(first_difference(run, level).value_or("same") == "same");

    Playback playback{run, level};
    while (!playback.done()) {
        playback.advance();
    }
    CHECK(playback.tuning() == Tuning{});
    CHECK(playback.state().course.phase == Course::Phase::finished);
    CHECK(playback.state().course.checkpoint == 4);
}

TEST_CASE("a recorded run gets from e1m1's start through its first door and down its first lift") {
    if (!has_shared_data()) {
        return;
    }
    Sitting game;
    game.lab->execute(std::string{"preset "} + EACH_MODEL);
    game.lab->open_map(shared_folder / "maps/quake/e1m1.map");
    game.use_file("record", "a.csv");
    const auto go_to = [&game](glm::vec3 goal, float seconds) {
        for (int frame = 0; frame < static_cast<int>(seconds * 64.0F); ++frame) {
            const glm::vec3 way = goal - game.player().origin;
            game.lab->controls().face(0.0F, glm::degrees(std::atan2(way.y, way.x)));
            game.lab->controls().set_sticks({0.0F, -std::hypot(way.x, way.y) / 100.0F}, {}, {});
            game.wait(1.0 / 64.0);
        }
    };
    go_to({480, 576, 0}, 5.0F);
    go_to({0, 576, 0}, 8.0F);
    game.lab->execute("record");

    const Run run = read_run(game.folder / "a.csv");
    CHECK(first_difference(run, game.lab->game().level()).value_or("same") == "same");
    CHECK(game.player().origin.x == near(0, 48));
    CHECK(game.player().origin.z == near(-232 + 24, 0.4));
}

}  // namespace strafelab::test
