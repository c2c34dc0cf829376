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
    CHECK_THAT(shell.err, says("units away") && says("no proof"));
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
    CHECK(shell.run(ask + "walk --forbid 800,0,24") == 0);
    CHECK(shell.run(ask + "jump --forbid 800,0,24") == 1);
    CHECK_THAT(shell.err, says("hall.map: 'jump' reaches 800,0,24"));
    CHECK(shell.run(ask + "walk --forbid-traps") == 1);
}

}  // namespace strafelab::test
