#include "tools/solve/route.hpp"

#include "tools/solve/explain.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {

std::optional<std::size_t> ticks_to_goal(std::span<const Input> inputs,
                                         const GoalTester& goal_tester, const Problem& problem,
                                         std::vector<glm::vec3>& path) {
    GameState state = problem.start;
    SceneCache cache{problem.level->bodies};
    path.clear();
    const Restrictions& restrictions = problem.restrictions;
    std::size_t passed = 0;
    for (const Input& input : inputs) {
        play_tick(state, input, problem.tuning, *problem.level, cache);
        path.push_back(state.player.origin);
        passed = restrictions.points_passed(passed, state.player.origin);
        if (passed == restrictions.via.size() && goal_tester.is_reached(state)) {
            return path.size();
        }
    }
    return std::nullopt;
}

std::vector<Input> inputs_to(const Node& node, const SearchContext& context) {
    Bot bot{context.problem, context.technique};
    std::vector<Input> inputs;
    replay(*context.start, node, bot, [&] { inputs.push_back(bot.input()); });
    return inputs;
}

std::vector<Input> inputs_to(const Node& node, const RouteGoal& goal,
                             const SearchContext& context) {
    std::vector<Input> inputs = inputs_to(node, context);
    const GoalTester goal_tester{goal, context.problem.tuning.settings};
    std::vector<glm::vec3> path;
    const std::optional<std::size_t> ticks =
        ticks_to_goal(inputs, goal_tester, context.problem, path);
    if (!ticks) {
        throw Error("a route that was found does not replay; please report this");
    }
    inputs.resize(*ticks);
    std::vector<glm::vec3> other_path;
    for (Input& input : inputs) {
        if (std::exchange(input.fire, false)) {
            input.fire = !ticks_to_goal(inputs, goal_tester, context.problem, other_path) ||
                         other_path != path;
        }
    }
    return inputs;
}

RouteSearch::RouteSearch(Problem problem, RouteGoal goal, ThreadPool& pool)
    : context_(std::move(problem), std::move(goal), pool),
      graph_(context_.technique.top_speed, context_.memory_share(6), 150'000),
      random_(context_.problem.seed),
      explorer_(context_, graph_,
                {true,
                 context_.problem.skill,
                 context_.start,
                 {context_.memory_share(8), context_.memory_share(3)},
                 random_.next()}) {}

void RouteSearch::consider(const NodePtr& route) {
    if (route && (!best_ || route->ticks < best_->ticks)) {
        best_ = route;
    }
}

void RouteSearch::step() {
    const std::uint64_t before = ticks_played();
    if (!best_ || (!shortener_ && before < explore_until_)) {
        explorer_.step(context_.problem.jobs_in_step);
        for (const Arrivals& arrivals : explorer_.arrivals()) {
            consider(arrivals.quickest);
        }
        return;
    }
    if (!shortener_) {
        shortener_.emplace(context_, graph_, random_, best_, passes_++);
        pass_began_ = {before, best_->ticks};
    }
    const bool goes_on = shortener_->step();
    consider(shortener_->best());
    if (!goes_on) {
        shortener_.reset();
        // The first route found may not be the best, so keep exploring. The less that shortening
        // gains, the more time exploring gets.
        const std::uint64_t spent = ticks_played() - pass_began_.ticks_played;
        const bool has_gained =
            best_->ticks < pass_began_.route_ticks - pass_began_.route_ticks / 200;
        explore_until_ = ticks_played() + (has_gained ? spent / 4 : spent * 3 / 2);
    }
}

std::optional<float> RouteSearch::seconds() const {
    const float dt = tick_length(context_.problem.tuning.settings);
    return best_ ? std::optional{static_cast<float>(best_->ticks) * dt} : std::nullopt;
}

std::optional<double> RouteSearch::lap_time() const {
    return best_ && context_.goal_tester.goal().is_finish
               ? std::optional{best_->state.course().time}
               : std::nullopt;
}

std::vector<Input> RouteSearch::inputs() {
    assert(best_);
    return inputs_to(*best_, context_.goal_tester.goal(), context_);
}

std::string RouteSearch::why_no_route() const {
    Bot bot{context_.problem, context_.technique};
    bot.resume(*explorer_.nearest().node);
    const std::vector<Landmark>& marks = context_.goal_tester.goal().marks;
    const auto nearest = std::ranges::min_element(marks, {}, [&](const Landmark& mark) {
        return glm::distance(context_.point_of(mark), bot.player().origin);
    });
    const std::optional<glm::vec3> stage = context_.next_stage(bot);
    if (!stage && nearest == marks.end()) {
        return "nothing sets off the course's next mark";
    }
    return why_not_reached(stage ? Landmark{.origin = *stage} : *nearest, explorer_);
}

std::pair<glm::vec3, float> RouteSearch::nearest() const {
    return {explorer_.nearest().node->player().origin, explorer_.nearest().to_goal};
}

}  // namespace strafelab
