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
    CHECK(level.has_hash(run.map_hash));
    CHECK(first_difference(run, level).value_or("same") == "same");

    Playback playback{run, level};
    while (!playback.done()) {
        playback.advance();
    }
    CHECK(playback.tuning() == Tuning{});
    CHECK(playback.state().course.phase == Course::Phase::finished);
    CHECK(playback.state().course.checkpoint == 4);
}

TEST_CASE("a recorded run gets from e1m1's start to its exit, by its own buttons and lifts") {
    if (!has_shared_data()) {
        return;
    }
    // x, y, and the seconds to keep pushing toward there, which presses a button.
    const std::vector<glm::vec3> way{
        {480, 260, 0},   {480, 576, 0},   {-52, 576, 4},   {0, 576, 0},     {0, 800, 0},
        {128, 920, 0},   {128, 1950, 0},  {90, 2090, 0},   {-150, 2090, 0}, {-150, 2440, 0},
        {-170, 2700, 0}, {-48, 2700, 0},  {-48, 2672, 4},  {140, 2720, 0},  {440, 2784, 0},
        {734, 2784, 0},  {830, 2640, 0},  {840, 2200, 0},  {800, 2000, 1},  {1240, 2008, 0},
        {1280, 2048, 1}, {1270, 2440, 0}, {1232, 2496, 1}, {880, 2490, 0},  {824, 2200, 0},
        {824, 1762, 0},  {1120, 1790, 0}, {1310, 1680, 0}, {1310, 1400, 0}, {1290, 900, 0},
        {1312, 544, 0}};

    Sitting game;
    execute(*game.lab, std::string{"preset "} + EACH_MODEL);
    execute(*game.lab, "sv_boxheight 56");  // The map is built for Quake's player.
    game.lab->open_map(shared_folder / "maps/quake/e1m1.map");
    game.use_file("record", "a.csv");
    for (const glm::vec3& stop : way) {
        const auto left = [&] { return glm::vec2{stop - game.player().origin}; };
        const auto steer = [&] {
            game.lab->session.controls.face(0.0F, glm::degrees(std::atan2(left().y, left().x)));
            game.lab->session.controls.set_sticks({0.0F, -0.5F - glm::length(left()) / 200.0F}, {},
                                                  {});
            game.wait(1.0 / 64.0);
        };
        for (int frame = 0; frame < 64 * 8 && glm::length(left()) > 12.0F; ++frame) {
            steer();
        }
        for (int frame = 0; frame < 64 * static_cast<int>(stop.z); ++frame) {
            steer();
        }
    }
    execute(*game.lab, "record");

    const Run run = read_run(game.folder / "a.csv");
    const Level& level = game.lab->session.game().level();
    CHECK(first_difference(run, level).value_or("same") == "same");
    Playback playback{run, level};
    int presses = 0;
    while (!playback.done()) {
        presses += playback.advance().pressed_button ? 1 : 0;
    }
    CHECK(presses >= 5);
    CHECK(playback.state().course.phase == Course::Phase::finished);
}

}  // namespace strafelab::test
