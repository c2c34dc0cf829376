#include "lab/features/coaching.hpp"
#include "lab/features/demos.hpp"
#include "lab/features/drops.hpp"
#include "lab/features/racing.hpp"
#include "support/demo_files.hpp"
#include "support/shell.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {

TEST_CASE("a dropped demo waits for its map, and is then watched, coached and raced") {
    Sitting sitting{world_text() + start_text()};
    Lab& lab = *sitting.lab;
    const auto ticks = played_for_demo(preset("quakeworld"), 800, 13);
    const auto drop = [&](const std::string& name, const std::string& bytes) {
        lab.feature<Drops>().open(std::array{sitting.folder.write(name, bytes)});
    };
    drop("demos/a.qwd", qwd_demo(ticks, "yard"));
    CHECK_THAT(sitting.last_notice(), says("needs the map yard.bsp"));
    drop("elsewhere/Yard.map", world_text() + start_text("0 99 24"));
    REQUIRE(lab.feature<Demos>().watched() != nullptr);
    CHECK(lab.session.tuning().preset == "quakeworld");

    execute(lab, "highlight " + std::to_string(lab.feature<Demos>().highlights().size()));
    sitting.wait(2);
    REQUIRE(lab.feature<Coaching>().last_jump() != nullptr);
    CHECK(lab.feature<Coaching>().last_jump()->distance > 100);
    CHECK_FALSE(
        lab.feature<Coaching>().advice(lab.session.tuning().settings, Focus::whole).empty());

    const glm::vec3 there = sitting.player().origin;
    execute(lab, "racedemo");
    CHECK(lab.session.is_live());
    CHECK(glm::distance(sitting.player().origin, there) < 1);
    CHECK(glm::distance(lab.feature<Racing>().poses(0, false).at(0).sample.origin, there) < 1);
}

TEST_CASE("another player of a demo is watched from the same moment") {
    Sitting sitting{world_text() + start_text()};
    Lab& lab = *sitting.lab;
    sitting.folder.write("qw/maps/yard.map", world_text() + start_text());
    const std::string bytes =
        mvd_demo(played_for_demo(preset("quakeworld"), 400, 13), "yard", {"red", "blue"});
    execute_statement(lab, {"replay", sitting.folder.write("qw/demos/a.mvd", bytes).string()});
    sitting.wait(1);
    const glm::vec3 red = sitting.player().origin;
    execute(lab, "part 2");
    CHECK(glm::distance(sitting.player().origin, red + glm::vec3{0, 100, 0}) < 6);
    execute(lab, "part 3");
    CHECK_THAT(sitting.last_notice(), says("from 1 to 2"));
}

TEST_CASE("convert and verify take a demo") {
    Shell shell;
    const auto ticks = played_for_demo(preset("quakeworld"), 300, 13);
    shell.write("a.qwd", qwd_demo(ticks, "a"));
    REQUIRE(shell.run("convert a.qwd") == 0);
    CHECK_THAT(shell.out, says("a.map\n") && says("# preset quakeworld\n"));
    shell.write("converted.csv", shell.out);
    CHECK(shell.run("sim converted.csv") == 0);
    CHECK(shell.run("sim a.qwd") == 2);

    const nlohmann::json right = shell.json("verify a.qwd");
    CHECK(right.at("map_found") == true);
    CHECK(right.at("close") == right.at("steps"));
    CHECK(shell.json("verify a.qwd --set sv_friction=4.2").at("exact") <
          right.at("exact").get<int>() / 2);

    shell.write("b.mvd", mvd_demo(ticks, "gone", {"red", "blue"}));
    CHECK(shell.run("verify b.mvd --player blue") == 1);
    CHECK_THAT(shell.out, says("can be no proof"));
    CHECK(shell.run("b.mvd") == 2);
    CHECK_THAT(shell.err, says("'gone.bsp' was not found"));
}

}  // namespace strafelab::test
