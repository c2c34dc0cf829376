#include "tools/solve/search_context.hpp"

#include <algorithm>

namespace strafelab {

SearchContext::SearchContext(Problem posed, RouteGoal goal, ThreadPool& workers)
    : problem(std::move(posed)), level(*problem.level), technique(problem.tuning.settings),
      logic(level), progress(level, logic), goal_tester(std::move(goal), problem.tuning.settings),
      races(goal_tester.goal().is_finish ||
            std::ranges::count(goal_tester.goal().marks, Landmark::Kind::finish, &Landmark::kind) >
                0),
      pool(workers) {
    for (std::size_t worker = 0; worker < pool.size(); ++worker) {
        bots.push_back(std::make_unique<Bot>(problem, technique));
    }
    start = bots.front()->node();
}

std::uint64_t SearchContext::ticks_played() const {
    std::uint64_t ticks = 0;
    for (const auto& bot : bots) {
        ticks += bot->ticks_played;
    }
    return ticks;
}

std::uint32_t SearchContext::stage_of(const Bot& bot) const {
    return static_cast<std::uint32_t>(bot.points_passed()) +
           (races ? Progress::course_progress(bot.state(), goal_tester.goal().track) : 0);
}

std::optional<glm::vec3> SearchContext::next_stage(const Bot& bot) const {
    if (!has_passed_all_points(bot)) {
        return problem.restrictions.via[bot.points_passed()];
    }
    return races ? next_course_mark(level, logic, bot.state().course, goal_tester.goal().track)
                 : std::nullopt;
}

glm::vec3 SearchContext::point_of(const Landmark& mark) const {
    const bool has_trigger = is_end(mark) && mark.entity != no_entity;
    return (has_trigger ? logic.trigger_point(mark.entity) : std::nullopt).value_or(aim_for(mark));
}

bool SearchContext::has_ended_early(const Bot& bot) const {
    bool has_ended = false;
    if (!has_passed_all_points(bot)) {
        const std::vector<Landmark>& marks = goal_tester.goal().marks;
        goal_tester.for_each_reached(bot.state(), [&](std::size_t mark) {
            has_ended = has_ended || mark == marks.size() || is_end(marks[mark]);
        });
    }
    return has_ended;
}

void replay(const Node& first, const Node& last, Bot& bot, const std::function<void()>& visit) {
    bot.resume(first);
    for (const MacroAction& action : actions_between(first, last)) {
        bot.begin(action);
        for (int tick = 0; tick < action.ticks; ++tick) {
            std::ignore = bot.tick();
            visit();
        }
    }
}

}  // namespace strafelab
