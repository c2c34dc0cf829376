#include "support/asking.hpp"
#include "tools/solve/report.hpp"

namespace strafelab::test {
namespace {

void play_for(Survey& survey, std::uint64_t ticks) {
    while (survey.ticks_played() < ticks) {
        survey.step();
    }
}

std::string item_text(const std::string& origin) {
    return entity_text("item_health", "'origin' '" + origin + "'");
}

}  // namespace

TEST_CASE("a survey gives each target's least skill, with a proof") {
    const Asking asking{level_of(hall_text(200, 16,
                                           box_text({400, -128, 0}, {500, 128, 40}) +
                                               box_text({960, -128, 0}, {1024, 128, 256})) +
                                 item_text("100 0 0") + item_text("700 0 0") +
                                 item_text("980 0 256")),
                        "quakeworld"};
    ThreadPool pool{1};
    Survey survey{asking.problem("strafe"), usual_targets(*asking.level), pool};
    play_for(survey, 1'000'000);
    const std::vector<SurveyTarget> targets = survey.targets();
    REQUIRE(targets.size() == 4);
    CHECK(targets[0].mark.classname == "info_player_start");
    CHECK((targets[1].skill == Skill::walk));
    CHECK((targets[2].skill == Skill::jump));
    CHECK_FALSE(targets[3].skill);
    CHECK(asking.judged(survey.inputs_for(1), "walk").seconds == near(targets[1].seconds, 1e-3));
    CHECK(asking.judged(survey.inputs_for(2), "jump").end.player.origin.x > 660);
    CHECK(survey.traps().empty());
    CHECK(survey.skips().empty());
    for (const FloorPatch& floor : survey.floors()) {
        CHECK((floor.origin.x < 390 || floor.skill > Skill::walk));
    }
}

TEST_CASE("a pit is a trap until it has a way out") {
    const auto traps = [](float depth) {
        const Asking asking{level_of(hall_text(200, depth)), "quakeworld"};
        ThreadPool pool{1};
        Survey survey{asking.problem("jump"), usual_targets(*asking.level), pool};
        play_for(survey, 1'500'000);
        return survey.traps();
    };
    const std::vector<Trap> deep = traps(160);
    REQUIRE(deep.size() == 1);
    CHECK(deep[0].bounds.min.x >= 0);
    CHECK(deep[0].bounds.max.x <= 200);
    CHECK(deep[0].bounds.max.z < -130);
    CHECK(deep[0].skill == Skill::walk);
    CHECK(traps(32).empty());
}

TEST_CASE("a pit with an exit is no trap, and one beside a start in mid-air is") {
    const auto traps = [](const std::string& more, glm::vec3 from, std::uint64_t seed) {
        Problem problem =
            Asking{level_of(hall_text(200, 160) + more), "quakeworld", from}.problem("walk");
        problem.seed = seed;
        ThreadPool pool{1};
        Survey survey{problem, usual_targets(*problem.level), pool};
        play_for(survey, 400'000);
        return survey.traps().size();
    };
    const std::string exit =
        entity_text("trigger_changelevel", "'map' 'next'",
                    box_text({-512, 96, 0}, {-448, 128, 64}, "trigger") +
                        box_text({168, 96, -160}, {200, 128, -100}, "trigger"));
    CHECK(traps(exit, {-480, 0, 25}, 1) == 0);
    for (const std::uint64_t seed : {1U, 2U, 3U, 4U}) {
        CHECK(traps("", {15, 0, 300}, seed) == 1);
    }
}

TEST_CASE("a button that is only in the way makes no skip") {
    const std::string button = entity_text("func_button", "'angle' '-2' 'wait' '-1'",
                                           box_text({300, -128, -8}, {340, 128, 4}));
    const Asking asking{level_of(hall_text(16, 1) + button + item_text("900 0 0")), "quakeworld"};
    ThreadPool pool{1};
    Survey survey{asking.problem("jump"), usual_targets(*asking.level), pool};
    play_for(survey, 500'000);
    CHECK((survey.targets().back().skill == Skill::walk));
    CHECK(survey.skips().empty());
}

TEST_CASE("a survey whose memory is full calls nothing a trap") {
    Problem problem = Asking{level_of(world_text() + start_text()), "quakeworld"}.problem("jump");
    problem.memory_mib = 2;
    ThreadPool pool{1};
    Survey survey{problem, {}, pool};
    play_for(survey, 1'000'000);
    CHECK_FALSE(survey.can_judge_traps());
    CHECK(survey.traps().empty());
}

TEST_CASE("a jump over a door that a walker must open is a skip") {
    const Asking asking{level_of(hall_text(16, 1) + gate_text("'targetname' 'gate'", 36) +
                                 button_text() + item_text("900 0 0")),
                        "quakeworld"};
    ThreadPool pool{1};
    Survey survey{asking.problem("jump"), usual_targets(*asking.level), pool};
    play_for(survey, 1'500'000);
    const Findings findings{survey};
    REQUIRE(findings.skips.size() == 1);
    CHECK_THAT(skip_text(findings.skips[0], findings),
               says("'jump' reaches item_health at 900,0,0") && says("without func_button"));
    const Verdict proof = asking.judged(survey.inputs_for(findings.skips[0]), "jump");
    CHECK(proof.end.player.origin.x > 860);
    CHECK(proof.end.entities[findings.skips[0].without.at(0)].count == 0);
}

}  // namespace strafelab::test
