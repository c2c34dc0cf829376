#include "run/levels.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace strafelab::test {

TEST_CASE("each game moves as its released code does, in the reference runs that we keep") {
    const auto [game, runs] = GENERATE(table<const char*, int>({{"quake", 24},
                                                                {"quakeworld", 27},
                                                                {"quake2", 25},
                                                                {"quake3", 24},
                                                                {"halflife", 20},
                                                                {"source", 23},
                                                                {"cpm", 21}}));
    int count = 0;
    for (const auto& file :
         std::filesystem::directory_iterator{source_folder / "tests/reference/runs" / game}) {
        const Run run = read_run(file.path());
        CHECK(first_difference(run, level_for(run, Purpose::simulate)).value_or("same") == "same");
        ++count;
    }
    CHECK(count == runs);
}

}  // namespace strafelab::test
