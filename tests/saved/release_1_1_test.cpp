#include "lab/console/sharing.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/school.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

#include <strafelab/config.hpp>
#include <strafelab/save.hpp>

#include <fstream>

namespace strafelab::test {
namespace {

// Files as users have them. Never change one: when a format changes, add a folder.
const std::filesystem::path saved_by_1_1 = source_folder / "tests/saved/1.1";

Settings steering_settings() {
    Settings settings = preset("cpm");
    settings.arena.air_control = 120.0F;
    return settings;
}

}  // namespace

TEST_CASE("settings, presets, best times and marks of 1.1 open whole") {
    Sitting game{read_text_file(saved_by_1_1 / "lap.map", 1)};
    std::filesystem::copy(saved_by_1_1, game.folder / "profile",
                          std::filesystem::copy_options::recursive);
    game.restart();
    game.wait(0.1);
    const Config& config = game.lab->config();
    CHECK(game.lab->notices.all().empty());
    CHECK(config.tuning.settings == steering_settings());
    CHECK(game.lab->tuner.title_of(config.tuning) == "steer");
    CHECK(config.preferences.display.gamma == 1.5F);
    CHECK(config.bindings.at("q") == "ruler");
    CHECK_FALSE(config.bindings.contains("y"));
    CHECK(game.lab->tuner.other().preset == "modern");
    CHECK(game.lab->feature<Racing>().best_time().value_or(0.0) == near(0.072, 1e-6));
    CHECK(game.lab->feature<School>().has_passed(lessons()[lesson_named("air")]));
}

TEST_CASE("the runs of 1.1 and of each later release replay exactly") {
    const auto [release, runs] = GENERATE(table<const char*, int>({{"1.1", 12}, {"1.2", 5}}));
    int count = 0;
    for (const auto& file :
         std::filesystem::directory_iterator{saved_by_1_1.parent_path() / release / "runs"}) {
        CAPTURE(file.path());
        Run run = read_run(file.path());
        const Level level = level_for(run, Purpose::simulate);
        check_map_hash(run, level);
        CHECK(first_difference(run, level).value_or("same") == "same");
        CHECK(run.warnings.empty());
        ++count;
    }
    CHECK(count == runs);
}

TEST_CASE("each model's player of 1.1 loads as the one that its run begins with") {
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator{saved_by_1_1 / "players"}) {
        CAPTURE(file.path());
        std::ifstream stream{file.path(), std::ios::binary};
        const std::vector<std::uint8_t> bytes{std::istreambuf_iterator<char>{stream}, {}};
        Run run =
            read_run(saved_by_1_1 / "runs" / file.path().filename().replace_extension(".csv"));
        const Level level = level_for(run, Purpose::simulate);
        CHECK(load_player(bytes) == Playback{run, level}.state().player);
        ++count;
    }
    CHECK(count == 10);
}

TEST_CASE("the exports and the link of 1.1 give their tuning") {
    // An export lists every value, so it keeps the jump and the rounding that cpm had then.
    Settings exported = steering_settings();
    exported.jump.speed = 270.0F;
    exported.arena.double_jump = 100.0F;
    exported.variants.round_velocity = true;
    for (const char* name : {"export.cfg", "export.json"}) {
        Settings loaded;
        CHECK(load_config(loaded, saved_by_1_1 / name).empty());
        CHECK(loaded == exported);
    }
    Sitting game;
    follow_link(*game.lab, trimmed(read_text_file(saved_by_1_1 / "link.txt", 1)));
    CHECK(game.settings() == steering_settings());
    CHECK(game.lab->config().preferences.display.fov == 105.0F);
}

TEST_CASE("every saved run and best time is watched with no notice") {
    int count = 0;
    for (const auto& file :
         std::filesystem::recursive_directory_iterator{saved_by_1_1.parent_path()}) {
        if (file.path().extension() == ".csv") {
            CAPTURE(file.path());
            Sitting game;
            execute_statement(*game.lab, {"replay", file.path().string()});
            CHECK(game.last_notice().empty());
            REQUIRE_FALSE(game.lab->session.is_live());
            CHECK(game.lab->session.timeline()->length() == read_run(file.path()).rows.size());
            ++count;
        }
    }
    CHECK(count >= 16);
}

}  // namespace strafelab::test
