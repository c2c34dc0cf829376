#pragma once

#include "tools/solve/explorer.hpp"
#include "tools/solve/shortener.hpp"

namespace strafelab {

/// Looks for a way to a goal, and then for quicker ones. It refers to the thread pool.
class RouteSearch {
public:
    RouteSearch(Problem problem, RouteGoal goal, ThreadPool& pool);

    /// Searches for a few milliseconds.
    void step();

    [[nodiscard]] std::uint64_t ticks_played() const { return context_.ticks_played(); }

    /// Whether nothing could be quicker.
    [[nodiscard]] bool is_over() const { return best_ && best_->ticks == 1; }

    /// Of the best route so far.
    [[nodiscard]] std::optional<float> seconds() const;

    /// Its time on the course, if that is the goal.
    [[nodiscard]] std::optional<double> lap_time() const;

    /// What is pressed on each tick of it. There must be one.
    [[nodiscard]] std::vector<Input> inputs();

    /// Where it has come nearest to the goal, and how near in a straight line.
    [[nodiscard]] std::pair<glm::vec3, float> nearest() const;

private:
    struct Standing {
        std::uint64_t ticks_played = 0;
        int route_ticks = 0;
    };

    void consider(const NodePtr& route);

    SearchContext context_;
    Explorer explorer_;
    std::optional<Shortener> shortener_;
    NodePtr best_;
    int passes_ = 0;
    Standing pass_began_;
    std::uint64_t explore_until_ = 0;  ///< A count of ticks played.
};

/// How many of the inputs it takes to reach the goal, if they do. `path` gets each tick's origin.
[[nodiscard]] std::optional<std::size_t> ticks_to_goal(std::span<const Input> inputs,
                                                       const GoalTester& goal_tester,
                                                       const Problem& problem,
                                                       std::vector<glm::vec3>& path);

/// What is pressed on the way to a node, as far as the first tick that reaches the goal, and
/// without shots that make no difference. Throws `Error` if it does not get there when it is played
/// afresh.
[[nodiscard]] std::vector<Input> inputs_to(const Node& node, const RouteGoal& goal,
                                           SearchContext& context);

}  // namespace strafelab
