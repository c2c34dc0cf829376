#include "run/levels.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace strafelab::test {
namespace {

std::string simulated(const std::string& text) {
    static const Level level = open_level(read_map_text(std::nullopt), Purpose::simulate);
    Run run = parse_run(text, "a.csv");
    simulate(run, level);
    return run_text(run);
}

}  // namespace

TEST_CASE("a run that went through a spreadsheet gives the same result") {
    const std::string plain = "# preset quake\n# set sv_friction 6.5\n# start 0 0 99.5\n"
                              "tick,forward,jump,yaw\n1,1,0,22.5\n# event respawn\n2,0.5,1,-3\n";
    const std::string saved = GENERATE(
        "# preset quake\r\n# set sv_friction 6.5\r\n# start 0 0 99.5\r\n"
        "TICK,Forward,Jump,Yaw\r\n\r\n1,1,0,22.5\r\n,,,\r\n# event respawn\r\n2,0.5,1,-3",
        "# preset quake,,,\n\"# set sv_friction 6.5\",,,\n# start 0 0 99.5,,,\n"
        "\"tick\",\"forward\",\"jump\",\"yaw\"\n\"1\",\"1\",FALSE,22.50\n"
        "# event respawn,,,\n2,5.0E-01,TRUE,-3\n",
        "sep=;\n# preset quake;;;\n# set sv_friction 6,5;;;\n# start 0 0 99,5\n"
        "tick;forward;jump;yaw\n1;1;0;22,5\n# event respawn\n2;0,5;1;-3\n",
        "# A note\n#start 0 0 99.5\n#Set SV_FRICTION 6.5\n#preset QUAKE\n"
        "yaw\tjump\tforward\n22.5\t0\t1\n# event respawn\n-3\t1\t0.5\n",
        "Jump\nBy Ada,2024\n\n# preset,quake\n#,set,sv_friction,\"6,5\"\n# start,0,0,99.5\n"
        "tick,forward,jump,yaw\n1,1,,\"22,5\"\n# event,respawn,,\n2,\"0,5\",1,\xE2\x88\x92"
        "3\n",
        "# start of the test\n# map of the demo\n# set up as usual\n\"# preset\";\"quake\"\n"
        "# set;sv_friction;6,5\n# start 0;0;99,5\nforward;jump;yaw\n1;;22,5\n"
        "# state of play\n#9;1;0\n####\n# event respawn\n0,5;1;-3\n");
    TempFolder folder;
    folder.write("a.csv", "\xEF\xBB\xBF" + saved);
    CHECK(simulated(folder.read("a.csv")) == simulated(plain));
}

TEST_CASE("a broken run is refused with its line and cause") {
    const auto [text, message] = GENERATE(table<std::string, std::string>(
        {{"", "a.csv:1: expected a header line"},
         {"# strafelab-run 4\n?", "a.csv:1: this is strafelab-run 4, from a newer release"},
         {"1,0,0\n", "a.csv:1: expected a header line that names columns"},
         {"yaw,yaw\n", "a.csv:1: the column 'yaw' is named twice"},
         {"forward,yaw\n1,0\n1\n", "a.csv:3: expected 2 cells, found 1"},
         {"forward,yaw\n1,nan\n", "a.csv:2: yaw: expected a finite number, found 'nan'"},
         {"forward\n2\n", "a.csv:2: forward: expected a number from -1 to 1"},
         {"yaw,side\n1,0\n#REF!,1\n", "a.csv:3: yaw: expected a finite number, found '#REF!'"},
         {"yaw;side\n#NV;1\n", "a.csv:2: yaw: expected a finite number, found '#NV'"},
         {"yaw\n#N/A\n", "a.csv:2: yaw: expected a finite number"},
         {"yaw\n0.5\n\"1,080\"\n", "a.csv:3: '1,080' may be 1.08 or 1080"},
         {"x;y\n1.024;0,5\n", "a.csv:2: '1.024' may be 1.024 or 1024"},
         {"# set sv_maxspeed 1,000\nyaw\n", "a.csv:1: sv_maxspeed: '1,000' may be"},
         {"# preset,quak\nyaw\n", "a.csv:1: unknown preset 'quak'"},
         {"# strafelab-run,9\nyaw\n", "a.csv:1: this is strafelab-run 9"},
         {"1,0\nforward,yaw\n", "a.csv:1: expected a header line"},
         {"jump\n0.5\n", "a.csv:2: jump: expected 0 or 1"},
         {"\n# preset quak\nyaw\n", "a.csv:2: unknown preset 'quak'; did you mean 'quake'?"},
         {"yaw\n0\n# set sv_fricton 1\n", "a.csv:3: unknown cvar 'sv_fricton'"},
         {"# start 1 2\nyaw\n", "a.csv:1: start: expected three numbers"},
         {"yaw\n0\n# event fly\n0\n", "a.csv:3: unknown event 'fly'"},
         {"yaw\n0\n# state vq=1\n0\n", "a.csv:3: state: unknown key 'vq'"}}));
    CHECK_THROWS_WITH(simulated(text), says(message));
}

TEST_CASE("what is written reads back to the same run") {
    const std::string once = simulated("# velocity 1e-7 333.3333 0\nforward,yaw,fire\n0.1,1e-9,1\n"
                                       "# preset quake2\n# set tick_rate 30\n1,719.99,0\n");
    CHECK(run_text(parse_run(once, "a.csv")) == once);
    CHECK(simulated(once) == once);
}

TEST_CASE("a run's map is relative to the run, and may have spaces") {
    const Run run = parse_run("# map my maps/a b.map\nyaw,speed\n", "runs/a.csv");
    CHECK(run.map == std::filesystem::path{"runs/my maps/a b.map"});
    REQUIRE(run.warnings.size() == 1);
    CHECK_THAT(run.warnings[0], says("a.csv:2: ignored the column 'speed'"));
}

TEST_CASE("a capitalised line that is no directive is a comment, with a warning") {
    const Run run = parse_run("# Set sv_frction 6\n# Map-hash is below\nyaw\n", "a.csv");
    CHECK(run.directives.empty());
    CHECK(run.map_hash.empty());
    REQUIRE(run.warnings.size() == 2);
    CHECK_THAT(run.warnings[0], says("a.csv:1: took this line for a comment (unknown cvar"));
}

TEST_CASE("a comma before three digits is decimal where the column or the file shows it") {
    const auto yaw = [](const std::string& text) {
        return parse_run(text, "a.csv").rows.at(0).input.command.yaw;
    };
    CHECK(yaw("side,yaw\n0,\"45,125\"\n") == 45.125F);
    CHECK(yaw("side,yaw\n\"0,5\",\"1,125\"\n") == 1.125F);
    CHECK(yaw("side;yaw\n0;1,125\n") == 1.125F);
    CHECK(yaw("side,yaw\n0,\"1,080.5\"\n") == 1080.5F);
    CHECK(yaw("side;yaw\n0;-1\xC2\xA0"
              "080,5\n") == -1080.5F);
    CHECK(yaw("```csv\nside,yaw\n0,1'440\n```\n") == 1440.0F);
}

TEST_CASE("what is skipped though it may have been meant gets a warning") {
    const Run run = parse_run(GENERATE("yaw,side\n1,0\n,\n2,0\n", "\n\n# preset: quake\nyaw\n",
                                       "\n\npreset,quake\nyaw\n", "yaw\n0\n# start here\n"),
                              "a.csv");
    REQUIRE(run.warnings.size() == 1);
    CHECK_THAT(run.warnings[0], says("a.csv:3: "));
}

TEST_CASE("a long run is played in pieces, to the same text") {
    std::string text = "# preset quake\nforward,yaw\n";
    for (int row = 0; row < 20000; ++row) {
        text += "1," + std::to_string(row) + (row % 4000 == 3999 ? "\n# event respawn\n" : "\n");
    }
    Run run = scan_run(text, "a.csv", [](const Row&) {});
    std::string whole;
    int pieces = 0;
    simulate_to_text(
        run, [&](const RowVisitor& visit) { scan_run(text, "a.csv", visit); },
        open_level(read_map_text(std::nullopt), Purpose::simulate),
        [&](std::string_view piece) {
            whole += piece;
            ++pieces;
        });
    CHECK(pieces > 1);
    CHECK((whole == simulated(text)));
}

TEST_CASE("a run with no version line plays by today's rules") {
    CHECK(run_text(parse_run("tick,forward\n1,1\n", "a.csv")).starts_with("# strafelab-run 3\n"));
}

TEST_CASE("a comment that is nearly a directive is named") {
    const auto warnings_of = [](const std::string& comment) {
        return parse_run("# " + comment + "\ntick\n1\n", "a.csv").warnings;
    };
    for (const auto& [typed, meant] :
         std::vector<std::pair<std::string, std::string>>{{"prest quake3", "preset quake3"},
                                                          {"Perset cpm", "preset cpm"},
                                                          {"prest quak3", "preset quak3"},
                                                          {"st sv_friction 4", "set sv_friction 4"},
                                                          {"sv_friction 4", "set sv_friction 4"},
                                                          {"mpa e1m1.bsp", "map e1m1.bsp"},
                                                          {"strat 0 0 24", "start 0 0 24"},
                                                          {"respawn", "event respawn"}}) {
        CAPTURE(typed);
        REQUIRE(warnings_of(typed).size() == 1);
        CHECK_THAT(warnings_of(typed)[0],
                   says("a.csv:1: ") && says("did you mean '" + meant + "'"));
    }
    for (const std::string comment :
         {"stage 2", "reset here", "my lap", "lap 2", "see the map", "", "1 2 3"}) {
        CAPTURE(comment);
        CHECK(warnings_of(comment).empty());
    }
}

}  // namespace strafelab::test
