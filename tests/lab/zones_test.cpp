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

void mark_and_record_lap(Sitting& game) {
    mark_start_and_finish(*game.lab);
    game.use_file("record", "lap.csv");
    run_marked_lap(*game.lab);
    execute(*game.lab, "record");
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

TEST_CASE("a lap must pass the marked checkpoints, which other timers read as stages") {
    const bool is_on_the_way = GENERATE(false, true);
    Sitting game;
    mark_start_and_finish(*game.lab);
    const float y = is_on_the_way ? -64.0F : 500.0F;
    game.lab->feature<ZoneEditor>().add_corner({300, y, 0});
    game.lab->feature<ZoneEditor>().add_corner({364, y + 128, 0});
    run_marked_lap(*game.lab);
    CHECK(game.lab->feature<Racing>().best_time().has_value() == is_on_the_way);
    const std::string text = zone_file_text(zones_of(game));
    CHECK_THAT(text, says(R"("type": "stage")"));
    CHECK(parse_zones(text, "") == zones_of(game));
    CHECK(parse_zone_words(zone_words(zones_of(game).back())) == zones_of(game).back());
}

TEST_CASE("zones from an earlier day are announced, and can be taken back one by one") {
    Sitting game;
    mark_start_and_finish(*game.lab);
    game.restart();
    game.wait(0.1);
    CHECK_THAT(game.last_notice(), says("the zones that you marked"));
    for (const std::size_t left : {1U, 0U}) {
        execute(*game.lab, "mark undo");
        CHECK(zones_of(game).size() == left);
    }
}

TEST_CASE("no zone can be marked in the school") {
    Sitting game;
    execute(*game.lab, "school");
    execute(*game.lab, "mark start");
    CHECK_THAT(game.last_notice(), says("cannot be marked"));
}

TEST_CASE("marking over a run's zones says where the player's own are kept") {
    Sitting game;
    mark_and_record_lap(game);
    execute(*game.lab, "mark undo");
    game.use_file("replay", "lap.csv");
    execute(*game.lab, "restart");
    game.wait(0.1);
    CHECK_THAT(game.last_notice(), says("the run's zones"));
    mark_start_and_finish(*game.lab);
    CHECK(game.notices_saying(".bak") == 1);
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
    mark_and_record_lap(game);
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
    for (int swaps = 0; swaps < 2; ++swaps) {
        game.wait(0.1);
        game.lab->tuner.swap_sets();
    }
    game.wait(0.1);
    game.restart();
    game.use_file("map", name);
    game.wait(0.1);
    CHECK(game.lab->session.tuning().preset == offered);
    game.use_file("map", "a.map");
    CHECK(game.lab->session.tuning().preset == "default");
}

}  // namespace strafelab::test
