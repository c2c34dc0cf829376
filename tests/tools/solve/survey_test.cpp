#include "run/levels.hpp"
#include "support/asking.hpp"
#include "support/files.hpp"
#include "tools/solve/report.hpp"

namespace strafelab::test {
namespace {

std::string item_text(const std::string& origin, const std::string& classname = "item_health") {
    return entity_text(classname, "'origin' '" + origin + "'");
}

std::string exit_text() {
    return entity_text("trigger_changelevel", "'map' 'next'",
                       box_text({960, -128, 0}, {1024, 128, 384}, "trigger"));
}

/// A survey of the hall that has gone on until it settled.
struct Surveyed : Asking {
    Surveyed(const std::string& map, const std::string& skill, std::optional<glm::vec3> from = {})
        : Asking(level_of(map), "quakeworld", from),
          survey(problem(skill), usual_targets(*level), pool) {
        while (!survey.has_ended_cycle()) {
            survey.step();
        }
        REQUIRE(survey.is_settled());
    }

    [[nodiscard]] std::string skips() const {
        const Findings findings{survey};
        std::string text;
        for (const Skip& skip : findings.skips) {
            text += skip_text(skip, findings) + "\n";
        }
        return text;
    }

    ThreadPool pool{2};
    Survey survey;
};

}  // namespace

TEST_CASE("a survey gives each target's least skill, with a proof") {
    const Surveyed hall{hall_text(200, 16,
                                  box_text({400, -128, 0}, {500, 128, 40}) +
                                      box_text({960, -128, 0}, {1024, 128, 256})) +
                            item_text("100 0 0") + item_text("700 0 0") + item_text("980 0 256"),
                        "strafe"};
    const Survey& survey = hall.survey;
    const std::vector<SurveyTarget> targets = survey.targets();
    REQUIRE(targets.size() == 4);
    CHECK(targets[0].mark.classname == "info_player_start");
    CHECK((targets[1].skill == Skill::walk));
    CHECK((targets[2].skill == Skill::jump));
    CHECK_FALSE(targets[3].skill);
    CHECK(hall.judged(survey.inputs_for(1), "walk").seconds == near(targets[1].seconds, 1e-3));
    CHECK(hall.judged(survey.inputs_for(2), "jump").end.player.origin.x > 660);
    CHECK(survey.traps().empty());
    CHECK(survey.skips().empty());
    for (const FloorPatch& floor : survey.floors()) {
        CHECK((floor.origin.x < 390 || floor.skill > Skill::walk));
    }
    CHECK_THAT(why_not_reached(targets[3].mark, survey.explorer()),
               says("too high, at about 256 units"));
}

TEST_CASE(
    "a survey gives the same answer on any number of threads, and for a lower skill at any limit") {
    const Asking asking{level_of(hall_text(200, 160) + gate_text("'targetname' 'gate'") +
                                 button_text() + item_text("100 0 -160") + exit_text()),
                        "quakeworld"};
    const auto survey_of = [&asking](const std::string& skill, std::size_t threads) {
        ThreadPool pool{threads};
        Survey survey{asking.problem(skill), usual_targets(*asking.level), pool};
        while (survey.activity().starts_with("exploring")) {
            survey.step();
        }
        return std::pair{findings_text(Findings{survey}, true), survey.targets()};
    };
    const auto [text, targets] = survey_of("jump", 1);
    CHECK(survey_of("jump", 3).first == text);
    const std::vector<SurveyTarget> higher = survey_of("strafe", 2).second;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        CHECK((higher[i].skill == targets[i].skill));
        CHECK(higher[i].seconds == targets[i].seconds);
    }
}

TEST_CASE("a pit is a trap until it has a way out") {
    const Surveyed deep{hall_text(200, 160), "jump"};
    REQUIRE(deep.survey.traps().size() == 1);
    const Trap& trap = deep.survey.traps()[0];
    CHECK(trap.bounds.min.x >= 0);
    CHECK(trap.bounds.max.x <= 200);
    CHECK(trap.bounds.max.z < -130);
    CHECK(trap.skill == Skill::walk);
    CHECK(deep.judged(deep.survey.inputs_for(*trap.proof), "walk").end.player.origin ==
          trap.origin());
    CHECK(Surveyed{hall_text(200, 32), "jump"}.survey.traps().empty());
}

TEST_CASE("a pit with an exit or with lava is no trap, and one beside a start in mid-air is") {
    const std::string exit =
        entity_text("trigger_changelevel", "'map' 'next'",
                    box_text({-512, 96, 0}, {-448, 128, 64}, "trigger") +
                        box_text({168, 96, -160}, {200, 128, -100}, "trigger"));
    CHECK(Surveyed{hall_text(200, 160) + exit, "walk"}.survey.traps().empty());
    CHECK(
        Surveyed{hall_text(200, 160, box_text({0, -128, -160}, {200, 128, -100}, "*lava1")), "walk"}
            .survey.traps()
            .empty());
    CHECK(Surveyed{hall_text(200, 160), "walk", {{15, 0, 300}}}.survey.traps().size() == 1);
    // An exit that was never in reach makes none.
    CHECK(Surveyed{hall_text(400, 160) + exit_text(), "walk"}.survey.traps().empty());
}

TEST_CASE("a state from which the exit is lost is a trap, even beside the spawn point") {
    const std::string level = hall_text(16, 1) + exit_text() + gate_text("'spawnflags' '16'");
    const std::string key = item_text("-400 64 0", "item_key1");
    CHECK(Surveyed{level + key, "walk"}.survey.traps().empty());

    // A button that takes the key away, at once or long after.
    const std::string delay = GENERATE("0", "20");
    const Surveyed lost{level + entity_text("item_key1", "'origin' '400 64 0' 'targetname' 'key'") +
                            entity_text("func_button",
                                        "'killtarget' 'key' 'angle' '180' 'delay' '" + delay + "'",
                                        box_text({-512, 64, 0}, {-504, 112, 64})),
                        "walk"};
    CHECK((lost.survey.targets()[1].skill == Skill::walk));
    CHECK(lost.survey.traps().size() == 1);
}

TEST_CASE(
    "a door that shuts for good with the key behind it is a trap, and one that reopens is not") {
    const auto level = [](const std::string& wait) {
        return hall_text(16, 1) + exit_text() + gate_text("'spawnflags' '16'") +
               item_text("-480 96 0", "item_key1") +
               entity_text(
                   "func_door",
                   "'angle' '-1' 'spawnflags' '1' 'speed' '2000' 'targetname' 'shutter' 'wait' '" +
                       wait + "'",
                   box_text({-200, -128, 0}, {-184, 128, 384})) +
               entity_text("trigger_once", "'target' 'shutter'",
                           box_text({200, -128, 0}, {216, 128, 384}, "trigger"));
    };
    const Surveyed shut{level("-1"), "walk"};
    REQUIRE(shut.survey.traps().size() == 1);
    CHECK_THAT(trap_text(shut.survey.traps()[0], *shut.level),
               says("out of reach from there: the silver key"));
    CHECK(Surveyed{level("40"), "walk"}.survey.traps().empty());
}

TEST_CASE("a button that is only in the way, or that opens a closet, makes no skip") {
    const std::string in_the_way = entity_text("func_button", "'angle' '-2' 'wait' '-1'",
                                               box_text({300, -128, -8}, {340, 128, 4}));
    const std::string exit_before_gate = entity_text(
        "trigger_changelevel", "'map' 'next'", box_text({500, 96, 0}, {560, 128, 64}, "trigger"));
    const Surveyed hall{hall_text(16, 1) + in_the_way + gate_text("'targetname' 'gate'") +
                            button_text() + exit_before_gate + item_text("900 0 0"),
                        "jump"};
    CHECK((hall.survey.targets().back().skill == Skill::walk));
    CHECK(hall.skips().empty());
}

TEST_CASE("a way round a door is a skip, at whatever skill the exit needs anyway") {
    const auto [gap, door, skill] = GENERATE(table<float, std::string, std::string>(
        {{16.0F, box_text({600, -128, 0}, {616, 128, 36}), "jump"},
         {128.0F, box_text({600, -128, 0}, {616, 128, 36}), "jump"},
         {16.0F, box_text({600, -128, 0}, {616, 40, 384}), "walk"}}));
    const std::string gate = entity_text(
        "func_door", "'angle' '-2' 'wait' '-1' 'speed' '400' 'lip' '-8' 'targetname' 'gate'", door);
    const Surveyed hall{hall_text(gap, gap > 16 ? 32 : 1) + gate + button_text() + exit_text(),
                        "jump"};
    const std::vector<Skip> skips = hall.survey.skips();
    REQUIRE(skips.size() == 1);
    CHECK_THAT(hall.skips(),
               says("'" + skill + "' reaches trigger_changelevel") && says("without func_button"));
    const Verdict proof = hall.judged(hall.survey.inputs_for(skips[0]), skill);
    CHECK(proof.end.player.origin.x > 940);
    CHECK(proof.end.entities[skips[0].without.at(0)].count == 0);
}

TEST_CASE("a survey whose memory is full does not settle, and calls nothing a trap") {
    Problem problem = Asking{level_of(world_text() + start_text()), "quakeworld"}.problem("jump");
    problem.memory_mib = 2;
    ThreadPool pool{2};
    Survey survey{problem, {}, pool};
    while (!survey.has_ended_cycle()) {
        survey.step();
    }
    CHECK(survey.has_run_out_of_memory());
    CHECK_FALSE(survey.is_settled());
    CHECK(survey.traps().empty());
}

TEST_CASE("a survey says where the player can fall out of the level") {
    const Surveyed island{entity_text("worldspawn", "", box_text({-64, -64, -16}, {64, 64, 0})) +
                              start_text(),
                          "walk"};
    REQUIRE(island.survey.leaks().size() == 1);
    const glm::vec3 edge = glm::abs(island.survey.leaks()[0].origin);
    CHECK(std::max(edge.x, edge.y) > 64);
}

TEST_CASE("the reference cases of logic are answered rightly") {
    const auto [map, skill, has_exit, skips, traps] =
        GENERATE(table<std::string, std::string, bool, std::size_t, std::size_t>(
            {{"skip-low.map", "jump", true, 1, 0},
             {"drop-one-way.map", "jump", true, 0, 1},
             {"lava-moat.map", "jump", false, 0, 0},
             {"delay-gate.map", "walk", true, 0, 0},
             {"lift-called.map", "walk", true, 0, 0}}));
    CAPTURE(map);
    if (!has_shared_data()) {
        return;
    }
    const Asking asking{open_level(read_map_text(shared_folder / "reference/logic" / map),
                                   Purpose::simulate, default_mesh_scale),
                        "quake"};
    ThreadPool pool{2};
    Survey survey{asking.problem(skill), usual_targets(*asking.level), pool};
    while (survey.ticks_played() < 3'000'000) {
        survey.step();
    }
    CHECK(survey.targets().at(1).skill.has_value() == has_exit);
    CHECK(survey.skips().size() == skips);
    CHECK(survey.traps().size() == traps);
}

}  // namespace strafelab::test
