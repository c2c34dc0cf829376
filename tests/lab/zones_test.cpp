// Marking a course by hand, and the presets that a map offers.

#include "lab/features/map_presets.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/zone_editor.hpp"
#include "run/zone_file.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {
namespace {

void mark_start_and_finish(Lab& lab) {
    for (const glm::vec3 corner :
         {glm::vec3{-64, -64, 0}, {64, 64, 0}, {600, -64, 0}, {664, 64, 0}}) {
        lab.feature<ZoneEditor>().add_corner(corner);
    }
}

void run_marked_lap(Lab& lab, int shot_at = -1) {
    execute(lab, "restart");
    for (int tick = 0; tick < 500; ++tick) {
        lab.session.tick({{.forward = 1, .pitch = 89}, tick == shot_at});
    }
}

const TimerZones& zones_of(const Sitting& game) {
    return game.lab->session.map().level().zones;
}

}  // namespace

TEST_CASE("a course that is marked by hand is timed, and is there again with its best time") {
    Sitting game;
    mark_start_and_finish(*game.lab);
    REQUIRE(zones_of(game) == TimerZones{{"start", 0, {-64, -64, 0}, {64, 64, 128}},
                                         {"end", 0, {600, -64, 0}, {664, 64, 128}}});
    run_marked_lap(*game.lab);
    const std::optional<double> best = game.lab->feature<Racing>().best_time();
    REQUIRE(best);
    game.restart();
    game.wait(0.1);
    execute(*game.lab, "restart");
    game.wait(0.1);
    CHECK(game.lab->feature<Racing>().best_time() == best);
}

TEST_CASE("marked zones can be taken back, exported, and cleared") {
    Sitting game;
    mark_start_and_finish(*game.lab);
    execute(*game.lab, "mark undo");
    REQUIRE(zones_of(game).size() == 1);
    execute(*game.lab, "exportzones");
    CHECK(parse_zones(game.folder.read("a.json"), "") == zones_of(game));
    std::filesystem::remove(game.folder / "a.json");
    execute(*game.lab, "mark clear");
    CHECK(zones_of(game).empty());
}

TEST_CASE("marked zones follow a map that is edited or moved, but not another of its name") {
    Sitting game;
    mark_start_and_finish(*game.lab);
    const std::string other = world_text() + start_text("8 0 24");
    const auto [name, text, count] = GENERATE_COPY(table<std::string, std::string, std::size_t>(
        {{"a.map", other, 2}, {"b/a.map", world_text() + start_text(), 2}, {"b/a.map", other, 0}}));
    game.folder.write(name, text);
    game.use_file("map", name);
    game.wait(0.1);
    CHECK(zones_of(game).size() == count);
}

TEST_CASE("marked zones travel with a run") {
    Sitting game;
    mark_start_and_finish(*game.lab);
    game.use_file("record", "lap.csv");
    run_marked_lap(*game.lab);
    execute(*game.lab, "record");
    Sitting other;
    other.drop({game.folder / "lap.csv"});
    other.wait(0.1);
    CHECK(zones_of(other) == zones_of(game));
}

TEST_CASE("a lap with the lab's launcher is a best time of its own") {
    Sitting game;
    mark_start_and_finish(*game.lab);
    run_marked_lap(*game.lab);
    const std::optional<double> without = game.lab->feature<Racing>().best_time();
    run_marked_lap(*game.lab, 30);
    REQUIRE(game.lab->feature<Racing>().best_time());
    CHECK(game.lab->feature<Racing>().best_time() != without);
    run_marked_lap(*game.lab);
    CHECK(game.lab->feature<Racing>().best_time() == without);
}

TEST_CASE("a map's name offers its servers' preset, and the choice is remembered") {
    const auto [name, offered] = GENERATE(table<std::string, std::string>(
        {{"Surf_a.map", "source-surf"}, {"bhop_a.map", "source-bhop"}, {"kz_a.map", "kz"}}));
    Sitting game;
    game.folder.write(name, world_text() + start_text());
    game.use_file("map", name);
    game.wait(0.1);
    REQUIRE(game.lab->feature<MapPresets>().offered_preset() == offered);
    game.lab->feature<MapPresets>().take_offer();
    game.wait(0.1);
    game.restart();
    game.use_file("map", name);
    game.wait(0.1);
    CHECK(game.lab->session.tuning().preset == offered);
}

}  // namespace strafelab::test
