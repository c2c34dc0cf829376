#include "base/text.hpp"
#include "config/tuning.hpp"
#include "cvars/presets.hpp"
#include "run/levels.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "tools/teach/attempt.hpp"
#include "tools/teach/plan.hpp"

namespace strafelab::test {
namespace {

const Level& school() {
    static const Level level = open_level(read_map_text(school_name), Purpose::simulate);
    return level;
}

LessonPlan plan_of(std::string_view lesson, const Tuning& tuning) {
    return plan_lesson(lesson_named(lesson), school(), tuning, Technique{tuning.settings});
}

std::optional<float> score_of(std::string_view lesson, const Tuning& tuning, Snapshot moment,
                              const std::vector<Input>& inputs) {
    const Technique technique{tuning.settings};
    SceneCache cache{school().bodies};
    Attempt attempt{lessons()[lesson_named(lesson)], moment.game.player.origin};
    for (const Input& input : inputs) {
        const Player before = moment.game.player;
        const GameEvents events = play_tick(moment, input, tuning, school(), cache);
        attempt.follow(before, moment.game.player, input.command, events, technique);
    }
    return attempt.best();
}

}  // namespace

TEST_CASE("the school has a start for each lesson, and no warnings") {
    CHECK(school().spawns.size() == lessons().size());
    CHECK(warning_lines(school()).empty());
    CHECK(lesson_named("Bunny Hop") == 2);
    CHECK(lesson_named("3") == 2);
    CHECK_THROWS_AS(lesson_named("10"), Error);
}

TEST_CASE("in every preset, each lesson's demonstration meets its goal") {
    for (const std::string_view preset : preset_names()) {
        for (const Lesson& lesson : lessons()) {
            CAPTURE(preset, lesson.name);
            Tuning tuning = tuning_of(preset);
            tuning.settings.bounce.enabled |= lesson.name == "bounce";
            tuning.settings.wall_slide.enabled |= lesson.name == "slide";
            const LessonPlan plan = plan_of(lesson.name, tuning);
            CHECK(plan.to_pass);
            CHECK(score_of(lesson.name, tuning, plan.start, plan.demonstration) >= plan.to_pass);
            if (preset != "doom" && preset != "modern") {
                CHECK(plan.to_pass > 0.0F);
            }
        }
    }
}

TEST_CASE("with sliders anywhere, a lesson that has a goal has a demonstration that meets it") {
    Dice dice{17};
    const std::vector<std::string_view> presets = preset_names();
    for (int round = 0; round < 15; ++round) {
        Tuning tuning = tuning_of(presets[static_cast<std::size_t>(round) % presets.size()]);
        const Cvars table = cvars_of(tuning);
        std::string changes;
        for (int change = 0; change < 6; ++change) {
            const Cvar& cvar = table[dice.below(static_cast<unsigned>(table.size()))];
            cvar.set(std::clamp(std::round(dice.between(cvar.slider.min, cvar.slider.max)),
                                cvar.limits.min, cvar.limits.max));
            changes += std::string{cvar.name} + "=" + number_text(cvar.get()) + " ";
        }
        for (const Lesson& lesson : lessons()) {
            CAPTURE(tuning.preset, changes, lesson.name);
            const LessonPlan plan = plan_of(lesson.name, tuning);
            CHECK(score_of(lesson.name, tuning, plan.start, plan.demonstration) >= plan.to_pass);
        }
    }
}

TEST_CASE("holding forward and hopping passes no lesson of the default preset") {
    const Tuning tuning = tuning_of("default");
    std::vector<Input> inputs(720, {{.forward = 1.0F}});
    for (std::size_t tick = 60; tick < inputs.size(); tick += 2) {
        inputs[tick].command.jump = true;
    }
    for (const std::string_view lesson :
         {"circle", "strafe", "hop", "air", "surf", "ladder", "rocket"}) {
        CAPTURE(lesson);
        const LessonPlan plan = plan_of(lesson, tuning);
        CHECK(score_of(lesson, tuning, plan.start, inputs) < plan.to_pass);
    }
}

TEST_CASE("a goal follows the cvars, and says so where the technique gains nothing") {
    Tuning tuning = tuning_of("default");
    const std::optional<float> usual = plan_of("hop", tuning).to_pass;
    tuning.settings.air.max_speed = 60.0F;
    CHECK(plan_of("hop", tuning).to_pass > usual);

    tuning.settings.air.accelerate = 0.0F;
    tuning.settings.ladder.speed = 0.0F;
    tuning.blast.push = 0.0F;
    for (const std::string_view lesson : {"strafe", "hop", "air", "ladder", "rocket", "bounce"}) {
        CAPTURE(lesson);
        const LessonPlan plan = plan_of(lesson, tuning);
        CHECK(plan.goal == lessons()[lesson_named(lesson)].in_vain);
        CHECK(score_of(lesson, tuning, plan.start, plan.demonstration) >= plan.to_pass);
    }
}

TEST_CASE("a lesson's words follow the model") {
    CHECK(contains(plan_of("hop", tuning_of("default")).how, "let go of [+forward]"));
    CHECK(contains(plan_of("hop", tuning_of("quake3")).how, "keep [+forward] held"));
    CHECK(contains(plan_of("hop", tuning_of("surf")).how, "Hold [+jump]"));
    CHECK(contains(plan_of("air", tuning_of("cpm")).how, "hold only [+forward]"));
    CHECK(contains(plan_of("air", tuning_of("quakeworld")).how, "hold [+moveleft] alone"));
}

}  // namespace strafelab::test
