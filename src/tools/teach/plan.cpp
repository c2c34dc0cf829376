#include "tools/teach/plan.hpp"

#include "base/text.hpp"
#include "tools/teach/lesson_bot.hpp"
#include "tools/teach/strafing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

/// Goals are multiples of this.
constexpr float goal_step = 5.0F;

Snapshot start_of(std::size_t index, const Level& school, const Settings& settings) {
    SceneCache cache{school.bodies};
    Snapshot start{starting_state(school, settings, cache)};
    start.game.spawn = static_cast<int>(index);
    act(start, Action::restart, settings, school, cache);
    return start;
}

std::string steering_words(std::span<const Input> demonstration) {
    const bool uses_side_key = std::ranges::any_of(
        demonstration, [](const Input& input) { return input.command.side != 0.0F; });
    return uses_side_key
               ? "In the air let go of [+forward], hold [+moveleft] alone, and turn left "
                 "steadily, so that your path curves with your view."
               : "In the air, hold only [+forward] and turn the mouse. You fly where you look.";
}

}  // namespace

LessonPlan plan_lesson(std::size_t index, const Level& school, const Tuning& tuning,
                       const Technique& technique) {
    const Lesson& lesson = lessons()[index];
    LessonPlan plan;
    plan.start = start_of(index, school, tuning.settings);
    const auto best_of = [&](const Routine& routine, std::vector<Input>& inputs) {
        std::optional<float> best;
        for (int variant = 0; routine.script != nullptr && variant < routine.variants; ++variant) {
            LessonBot bot{lesson, plan.start.game, school, tuning, technique};
            routine.script(bot, variant);
            if (bot.score() > best) {
                best = bot.score();
                inputs = bot.inputs();
            }
        }
        return best;
    };
    std::vector<Input> plain_inputs;
    const std::optional<float> plain = best_of(lesson.plain_play, plain_inputs);
    const std::optional<float> best = best_of(lesson.demonstration, plan.demonstration);
    const float margin = best.value_or(0.0F) - plain.value_or(0.0F);
    const bool is_in_vain = margin < 2.0F * goal_step;

    plan.how =
        fmt::format(fmt::runtime(lesson.how), fmt::arg("strafing", strafing_words(technique)),
                    fmt::arg("hopping", hopping_words(technique, tuning.settings)),
                    fmt::arg("steering", is_in_vain ? "" : steering_words(plan.demonstration)));
    if (!best && !plain) {
        plan.goal = "No way to do this was found in this tuning";
    } else if (is_in_vain) {
        plan.demonstration = best ? plan.demonstration : plain_inputs;
        plan.to_pass = 0.0F;
        plan.goal = lesson.in_vain;
    } else {
        const float to_pass =
            goal_step * std::floor((plain.value_or(0.0F) + lesson.share * margin) / goal_step);
        plan.to_pass = to_pass;
        plan.goal = fmt::format(fmt::runtime(lesson.goal), static_cast<long>(to_pass));
        plan.shows_scores = contains(lesson.goal, "{}");
    }
    return plan;
}

}  // namespace strafelab
