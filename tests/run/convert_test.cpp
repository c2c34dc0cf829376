#include "base/text.hpp"
#include "run/playback.hpp"
#include "run/writer.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace strafelab::test {
namespace {

std::string converted(std::string_view text, const std::filesystem::path& file = "a.csv") {
    std::string result;
    convert_run(text, file, [&result](std::string_view piece) { result += piece; });
    return result;
}

}  // namespace

TEST_CASE("converting keeps every line and digit, adds no result, and needs no map") {
    const std::string lines = "#Ann's best, by far\n# map gone/A.map\n# map-hash 0123\n"
                              "# lap-time 1.5\n# set sv_friction 6\n# preset quake\n";
    CHECK(converted("# strafelab-run 1\n" + lines +
                    "z,yaw,x,fire\n1,90,12345.6789,1\n# event respawn\n,,2,\n# The end\n") ==
          "# strafelab-run 3\n# set sv_harm 0\n# set sv_items 0\n" + lines +
              "tick,forward,side,jump,crouch,pitch,yaw,x,z,fire\n1,0,0,0,0,0,90,12345.6789,1,1\n"
              "# event respawn\n2,0,0,0,0,0,0,2,,0\n# The end\n");
}

TEST_CASE("an older run gets the set lines that keep it replaying, after each preset") {
    CHECK_THAT(
        converted("# strafelab-run 2\n# preset cpm\n# set sv_jumpspeed 9\nyaw\n0\n# preset "
                  "quakeworld\n0\n"),
        says("# preset cpm\n# set sv_harm 0\n# set sv_teleportpause 0\n# set sv_jumpspeed 270\n"
             "# set sv_doublejump 100\n# set sv_roundvelocity 1\n# set sv_jumpspeed 9\n") &&
            says("# preset quakeworld\n# set sv_harm 0\n# set sv_teleportpause 0\n2,"));
    Run run = parse_run("# strafelab-run 2\n# preset cpm\nyaw\n0\n", "a.csv");
    override_cvars(run, {.preset = "quakelive"});
    CHECK(opening_tuning(run).settings == tuning_of("quakelive").settings);
}

TEST_CASE("converting a spreadsheet's file gives plain CSV") {
    CHECK(converted("\"# start 0,5 0 24\";;\r\nYaw;Jump;Sprint\r\n1,25;TRUE;1\r\n") ==
          "# strafelab-run 3\n# start 0.5 0 24\n"
          "tick,forward,side,jump,crouch,pitch,yaw,fire,sprint\n1,0,0,1,0,0,1.25,0,1\n");
}

TEST_CASE("converting migrates the state keys of version 1, or keeps them if the map is missing") {
    const std::filesystem::path file = source_folder / "tests/saved/1.0/run.csv";
    const std::string text = read_text_file(file, 1);
    const std::string today = converted(text, file);
    CHECK_FALSE(contains(today, "mover0"));
    CHECK_FALSE(contains(today, "trigger0"));
    CHECK_THAT(today, says(" func_"));
    CHECK_THAT(converted(text, "elsewhere/run.csv"), says("mover0.travelled"));
}

TEST_CASE("every saved run opens whole, and plays the same once it is converted") {
    int count = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator{source_folder / "tests/saved"}) {
        if (entry.path().extension() != ".csv") {
            continue;
        }
        CAPTURE(entry.path());
        const std::string text = converted(read_text_file(entry.path(), 1), entry.path());
        CHECK(converted(text, entry.path()) == text);
        Run before = read_run(entry.path());
        const Run after = parse_run(text, entry.path());
        const Level level = level_for(before, Purpose::simulate);
        check_map_hash(before, level);
        CHECK(before.warnings.empty());
        CHECK(after.map_hash == before.map_hash);
        CHECK(after.lap_time == before.lap_time);
        CHECK(after.directives.size() == before.directives.size());
        REQUIRE(after.rows.size() == before.rows.size());
        Playback original{before, level};
        Playback copy{after, level};
        for (std::size_t row = 0; row < after.rows.size(); ++row) {
            original.advance();
            copy.advance();
            CHECK(after.rows[row].results == before.rows[row].results);
            CHECK(copy.state() == original.state());
        }
        CHECK(original.warnings().empty());
        ++count;
    }
    CHECK(count >= 16);
}

}  // namespace strafelab::test
