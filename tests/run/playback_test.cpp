#include "run/levels.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/playing.hpp"

#include <map>

namespace strafelab::test {

TEST_CASE("every reference run matches") {
    if (!has_shared_data()) {
        return;
    }
    std::map<std::filesystem::path, Level> levels;
    int count = 0;
    const auto [folder, least] =
        GENERATE(table<const char*, int>({{"runs", 429},
                                          {"runs-2/halflife", 115},
                                          {"runs-2/source", 121},
                                          {"runs-2/cpm", 105},
                                          {"runs-2/quakeworld-bsp", 40},
                                          {"runs-2/quake3-bsp", 40},
                                          {"runs-2/quake2-surfaces", 19},
                                          {"runs-2/quake3-surfaces", 13}}));
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator{shared_folder / "reference" / folder}) {
        if (entry.path().extension() == ".csv") {
            const Run run = read_run(entry.path());
            const std::filesystem::path map = run.map.value_or("").lexically_normal();
            if (!levels.contains(map)) {
                levels.emplace(map, level_for(run, Purpose::simulate));
            }
            CHECK(first_difference(run, levels.at(map)).value_or("same") == "same");
            ++count;
        }
    }
    CHECK(count >= least);
}

TEST_CASE("on compiled maps, quakeworld gives every digit that the game printed") {
    if (!has_shared_data()) {
        return;
    }
    std::size_t ticks = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator{shared_folder / "reference/runs-2/quakeworld-bsp"}) {
        const Run run = read_run(entry.path());
        const Level level = level_for(run, Purpose::simulate);
        Playback playback{run, level};
        int differences = 0;
        for (const Row& row : run.rows) {
            playback.advance();
            for (std::size_t i = 0; i < 6; ++i) {
                // Four decimals, as they are read back.
                const double printed = std::nearbyint(playback.results()[i] * 1e4) / 1e4;
                differences += static_cast<float>(printed) == row.results[i] ? 0 : 1;
            }
        }
        CAPTURE(entry.path());
        CHECK(differences == 0);
        ticks += run.rows.size();
    }
    CHECK(ticks >= 24000);
}

TEST_CASE("verifying names the first tick and column past the tolerance") {
    const Level level = level_of(world_text() + start_text());
    const auto verdict = [&level](const std::string& rows) {
        const Run run = parse_run("# start 0 0 24.03125\nx,vy,ground\n" + rows, "a.csv");
        return first_difference(run, level).value_or("same");
    };
    CHECK(verdict("0.25,-1,1\n,,1\n") == "same");
    CHECK(verdict("0,0,1\n0.26,5,1\n") == "a.csv:4: tick 2: x is 0, but the file says 0.26");
    CHECK_THAT(verdict("0,1.01,1\n"), says("tick 1: vy"));
    CHECK_THAT(verdict("0,0,0\n"), says("tick 1: ground"));
    CHECK_THROWS_WITH(first_difference(parse_run("yaw\n0\n", "a.csv"), level), says("no results"));
}

TEST_CASE("the command line changes a run's opening cvars and not its later ones") {
    const Level level = level_of(world_text() + start_text());
    Run run =
        parse_run("# preset quake\n# set sv_gravity 500\nyaw\n0\n# set sv_friction 9\n0\n", "");
    override_cvars(run, {.preset = "quake3", .assignments = {"sv_friction=1"}});
    Playback playback{run, level};
    CHECK(playback.tuning().settings.model == Model::quake3);
    CHECK(playback.tuning().settings.air.gravity == 500.0F);
    CHECK(playback.tuning().settings.ground.friction == 1.0F);
    playback.advance();
    playback.advance();
    CHECK(playback.tuning().settings.ground.friction == 9.0F);
}

}  // namespace strafelab::test
