#include "support/asking.hpp"
#include "support/shell.hpp"

namespace strafelab::test {

TEST_CASE("route prints a run that verifies, or says how near it got") {
    Shell shell;
    shell.write("hall.map", hall_text(200, 512));
    const std::string ask =
        "route hall.map --preset quake --from=-400,0,24 --to 400,0,24 --ticks 3e5 --skill ";
    REQUIRE(shell.run(ask + "jump") == 0);
    CHECK(judge(shell.out, level_of(hall_text(200, 512)), "jump").fault.empty());
    shell.write("way.csv", shell.out);
    CHECK(shell.run("verify way.csv") == 0);
    CHECK(shell.run(ask + "walk") == 1);
    CHECK(shell.out.empty());
    CHECK_THAT(shell.err, says("is too wide, at about ") && says("units away") && says("no proof"));
    for (const char* bad : {"fly", "walk --seconds 1", "walk --seed 1.5", "walk --memory 0"}) {
        CHECK(shell.run(ask + bad) == 2);
    }
}

TEST_CASE("Ctrl-C ends a search with the best route so far") {
    Shell shell;
    REQUIRE(shell.run("route a.map --to 100,0,24 --seconds 1000",
                      "timeout --preserve-status -k 60 -s INT 2") == 0);
    CHECK(judge(shell.out, level_of(world_text() + start_text()), "strafe").end.player.origin.x >
          60);
}

TEST_CASE("reach reports, draws and proves, and fails where it is told to") {
    Shell shell;
    shell.write("hall.map", hall_text(200, 160) + entity_text("item_<&>", "'origin' '400 0 0'"));
    const std::string ask = "reach hall.map --ticks 6e5 --skill ";
    const nlohmann::json found = shell.json(ask + "jump --picture top.svg --proofs proofs");
    const nlohmann::json& item = found.at("targets").at(1);
    CHECK(item.at("classname") == "item_<&>");
    CHECK(item.at("origin") == nlohmann::json{400, 0, 0});
    CHECK(item.at("line") > 60);
    CHECK(item.at("reached") == true);
    CHECK(item.at("skill") == "jump");
    CHECK(item.at("seconds") > 2);
    CHECK(shell.run("verify " + item.at("proof").get<std::string>()) == 0);
    CHECK_THAT(shell.read("top.svg"), says("item_&#60;&#38;&#62; at 400,0,0"));

    CHECK(shell.run(ask + "jump --require all") == 0);
    const std::filesystem::path proof = item.at("proof").get<std::string>();
    const std::string first_proof = shell.read(proof.string());
    CHECK(shell.run(ask + "walk --require all --proofs proofs") == 1);
    CHECK(shell.read("proofs/earlier/" + proof.filename().string()) == first_proof);
    CHECK(shell.run("verify " + proof.string()) == 2);
    CHECK(shell.run(ask + "jump --forbid 800,0,24") == 1);
    CHECK_THAT(shell.err, says("hall.map: 'jump' reaches 800,0,24"));
    CHECK(shell.run("reach hall.map --skill walk --forbid-traps") == 1);
}

TEST_CASE("what is forbidden passes only once the search has settled") {
    Shell shell;
    shell.write("hall.map", hall_text(200, 160));
    const std::string ask = "reach hall.map --skill walk ";
    for (const char* forbidden : {"--forbid 800,0,24", "--forbid-traps", "--forbid-skips"}) {
        CHECK(shell.run(ask + forbidden + " --ticks 1e4") == 3);
        CHECK_THAT(shell.err, says("has not settled") && says("without --ticks"));
    }
    CHECK(shell.json(ask + "--ticks 1e4").at("settled") == false);
    CHECK(shell.run("reach a.map --forbid-traps", "timeout --preserve-status -k 60 -s INT 1") == 3);
    CHECK(shell.run(ask + "--forbid 800,0,24") == 0);
    CHECK_THAT(shell.out, says("has settled") && !says("info_player_start"));
    CHECK(shell.run(ask + "--all --ticks 1e4") == 0);
    CHECK_THAT(shell.out, says("has not settled") && says("info_player_start"));
}

TEST_CASE("a route keeps off what --without names, and passes each --via") {
    Shell shell;
    const std::string map =
        hall_text(16, 1) + gate_text("'targetname' 'gate'") + button_text("'targetname' 'Latch'");
    shell.write("hall.map", map);
    const std::string ask = "route hall.map --preset quake --skill walk --ticks 4e5 --to 900,0,24 ";
    for (const char* flag : {"--without latch", "--without func_button", "--without gate"}) {
        CHECK(shell.run(ask + flag) == 1);
        CHECK_THAT(shell.err, says("the door at line") && says("--without"));
    }
    CHECK(shell.run(ask + "--without lach") == 2);
    CHECK(shell.run(ask + "--via 1,2") == 2);

    REQUIRE(shell.run(ask + "--via 400,100,24 --via=-200,-100,24") == 0);
    const Restrictions wanted{.via = {{400, 100, 24}, {-200, -100, 24}, {900, 0, 24}}};
    std::size_t passed = 0;
    for (const Row& row : parse_run(shell.out, "way.csv").rows) {
        passed = wanted.points_passed(passed, with_results({}, row.results).origin);
    }
    CHECK(passed == 3);
}

TEST_CASE("a course's finish is a target, and its distance is the true one") {
    Shell shell;
    const auto trigger = [](const std::string& name, glm::vec3 low) {
        return entity_text("trigger_multiple", "'target' '" + name + "'",
                           box_text(low, low + glm::vec3{32, 256, 64}, "trigger"));
    };
    shell.write("df.map",
                hall_text(16, 1, box_text({700, -128, 0}, {1024, 128, 200})) +
                    trigger("go", {-300, -128, 0}) + trigger("stop", {900, -128, 200}) +
                    entity_text("target_startTimer", "'targetname' 'go' 'origin' '0 0 50'") +
                    entity_text("target_stopTimer", "'targetname' 'stop' 'origin' '0 0 50'"));
    CHECK(shell.run("reach df.map --skill jump --ticks 3e5 --require all") == 1);
    CHECK_THAT(shell.err, says("not reached: target_stoptimer") && says("too high"));
    CHECK(shell.run("route df.map --skill jump --ticks 3e5 --to finish") == 1);
    CHECK_THAT(shell.err, says("too high, at about 200 units") && !says(" 0 units away"));
}

}  // namespace strafelab::test
