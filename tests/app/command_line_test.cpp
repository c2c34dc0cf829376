#include "support/shell.hpp"

namespace strafelab::test {

TEST_CASE("bad input gets one line on stderr and exit status 2") {
    const auto [arguments, message] = GENERATE(
        table<std::string, std::string>({{"--preset qake", "did you mean 'quake'?"},
                                         {"--set sv_fricton=1", "did you mean 'sv_friction'?"},
                                         {"measure --set sv_friction=nan", "finite number"},
                                         {"sim a.csv --set sv_gravity=1e30", "sv_gravity"},
                                         {"--size 0x5", "--size"},
                                         {"missing.map", "missing.map"},
                                         {"check cut.map", "cut.map:2:"},
                                         {"sim lost.csv", "lost.csv:1:"},
                                         {"--replay missing.csv", "missing.csv"},
                                         {"--record no/such/folder.csv", "folder.csv"},
                                         {"cvars --exec bad.cfg", "bad.cfg:2:"},
                                         {"fit jump_height", "FIGURE=VALUE"},
                                         {"--fly", "--help"},
                                         {"mesure", "did you mean 'measure'?"},
                                         {"a.csv --replay lost.csv", "one run at a time"},
                                         {"a.map cut.map", "one map at a time"},
                                         {"lost.csv", "lost.map"},
                                         {"a.map bad.cfg", "bad.cfg:2:"},
                                         {"--screenshot a.map", "a.map: will not be replaced"},
                                         {"--replay a.csv --record a.csv", "is being replayed"},
                                         {"--record ''", "name of a file"},
                                         {"--size 99x99 measure", "--size: is for the game"},
                                         {"a.map", "display"}}));
    Shell shell;
    shell.write("cut.map", "{\n\"classname\"");
    shell.write("lost.csv", "# map lost.map\nyaw\n0\n");
    shell.write("bad.cfg", "fov 90\nsv_friction firm\n");
    CAPTURE(arguments);
    CHECK(shell.run(arguments) == 2);
    CHECK_THAT(shell.err, says(message));
    CHECK(std::count(shell.err.begin(), shell.err.end(), '\n') == 1);
    CHECK(shell.out.empty());
}

TEST_CASE("verify accepts what sim prints, and exits with 1 under other cvars") {
    Shell shell;
    REQUIRE(shell.run("sim a.csv --preset quake3") == 0);
    shell.write("b.csv", shell.out);
    CHECK(shell.run("verify b.csv") == 0);
    CHECK(shell.run("verify b.csv --set sv_accelerate=3") == 1);
    CHECK_THAT(shell.out, says("tick 1: vx"));
}

TEST_CASE("sim reports a lap and its splits on stderr") {
    Shell shell;
    shell.write("a.map", world_text() + start_text() + trigger_text("trigger_start", "", -64, 200) +
                             trigger_text("trigger_checkpoint", "'order' '1'", 552, 560) +
                             trigger_text("trigger_finish", "", 872, 880));
    std::string run = "# strafelab-run 3\n# map a.map\n# set tick_rate 100\nforward,yaw\n";
    for (int tick = 0; tick < 400; ++tick) {
        run += "1,0\n";
    }
    shell.write("lap.csv", run);
    REQUIRE(shell.run("sim lap.csv") == 0);
    const std::vector<std::string_view> words = words_of(shell.err);
    REQUIRE(words.size() == 5);
    CHECK(words[0] == "lap");
    // At 320 units/s, from leaving the start to touching each, within two ticks.
    CHECK(parse_number<double>(words[1]).value_or(0.0) == near(2.0, 0.021));
    CHECK(parse_number<double>(words[4]).value_or(0.0) == near(1.0, 0.021));
    CHECK_FALSE(contains(shell.out, "splits"));
}

TEST_CASE("sim plays a run of any version by today's rules, and prints the newest") {
    Shell shell;
    shell.write("a.map", world_text() + start_text() +
                             trigger_text("trigger_hurt", "'dmg' '100'", 17.5F, 25.5F));
    REQUIRE(shell.run("sim a.csv") == 0);
    const std::string today = shell.out;
    shell.write("a.csv", "# strafelab-run 1\n" + shell.read("a.csv"));
    REQUIRE(shell.run("sim a.csv") == 0);
    const std::string added = "# set sv_harm 0\n";
    CHECK(shell.out == std::string{today}.insert(today.find("tick,"), added));
    CHECK(shell.out.starts_with("# strafelab-run 3\n"));
    CHECK(shell.err.empty());
}

TEST_CASE("sim warns once of a loop of targets, and plays on") {
    Shell shell;
    shell.write("a.map",
                world_text() + start_text() +
                    trigger_text("trigger_multiple", "'target' 'a' 'wait' '0.001'", -32, 32) +
                    point_text("trigger_relay", "a", "0 0 0", "'target' 'a'"));
    shell.write("a.csv", "# strafelab-run 3\n" + shell.read("a.csv"));
    CHECK(shell.run("sim a.csv") == 0);
    CHECK_THAT(shell.err, says("a.map:") && says("cut a loop of targets"));
    CHECK(std::count(shell.err.begin(), shell.err.end(), '\n') == 1);
    CHECK_THAT(shell.out, says("\n4,1,0,"));
}

TEST_CASE("the JSON of each subcommand has its keys, with numbers as numbers") {
    Shell shell;
    shell.write("strafelab/settings.cfg", "sv_maxspeed 100\n");
    CHECK(shell.json("measure")["top_speed"] == 320.0);
    CHECK(shell.json("measure --set sv_friction=0")["stop_time"].is_null());
    CHECK(shell.json("check a.map") == R"({
        "format":"map", "entities":2, "brushes":1, "patches":0, "models":1, "faces":6, "textures":1,
        "missing_textures":1, "warnings":[], "note":"", "hull_note":""})"_json);
    const nlohmann::json bench = shell.json("bench a.csv");
    CHECK(bench.at("ns_per_tick").get<double>() > 0.0);
    CHECK(bench.at("ns_per_game_tick").get<double>() > 0.0);
    CHECK(shell.json("export --metres")["cvars"]["sv_maxspeed"] == 8.128);
    for (const nlohmann::json& cvar : shell.json("cvars --preset quake3")) {
        for (const char* key : {"value", "default", "min", "max"}) {
            CHECK(cvar.at(key).is_number());
        }
        for (const char* key : {"name", "unit", "help"}) {
            CHECK(cvar.at(key).is_string());
        }
    }
}

TEST_CASE("fit prints a config that gives the figures, or the nearest and exit status 1") {
    Shell shell;
    REQUIRE(shell.run("fit stop_distance=40 jump_height=60 --vary sv_friction,sv_jumpspeed") == 0);
    shell.write("fit.cfg", shell.out);
    CHECK(shell.json("measure --exec fit.cfg")["stop_distance"].get<double>() == near(40, 0.4));
    CHECK(shell.run("fit jump_height=60 --vary sv_friction") == 1);
    CHECK_THAT(shell.err, says("nearest"));
}

TEST_CASE("a screenshot is taken without a display") {
    Shell shell;
    CHECK(shell.run("--screenshot a.png --size 320x200", "SDL_VIDEODRIVER=offscreen") == 0);
    CHECK(std::filesystem::file_size(shell / "a.png") > 20000);
}

TEST_CASE("the cvar reference is what the table gives") {
    Shell shell;
    REQUIRE(shell.run("cvars --markdown") == 0);
    CHECK(shell.out == read_text_file(source_folder / "docs/cvars.md", 1));
}

TEST_CASE("convert prints a run, and for a faulty one only its file, line and cause") {
    Shell shell;
    CHECK(shell.run("convert a.csv") == 0);
    CHECK(shell.out.starts_with("# strafelab-run 3\n# map a.map\ntick,"));
    CHECK(shell.out.ends_with("\n4,1,0,0,0,0,0,0\n"));
    shell.write("b.csv", "yaw\n1\nnorth\n");
    CHECK(shell.run("convert b.csv") == 2);
    CHECK(shell.out.empty());
    CHECK_THAT(shell.err, says("b.csv:3: yaw: expected a finite number"));
}

}  // namespace strafelab::test
