#pragma once

#include "tools/solve/explorer.hpp"
#include "tools/solve/shortener.hpp"

namespace strafelab {

/// Looks for a route to a goal, and then for quicker ones. The thread pool must outlive it. This is
/// the solver's main class. An `Explorer` finds a first route by random rollouts, and builds a
/// `NavGraph` as it goes. A `LegFinder` splits the route at the buttons and keys that it needs.
/// Passes of a `Shortener` then improve it, with more exploring in between. All of them play
/// through a `Bot`, which runs the game's own tick.
class RouteSearch {
public:
    RouteSearch(Problem problem, RouteGoal goal, ThreadPool& pool);

    /// Searches for a few milliseconds.
    void step();

    [[nodiscard]] std::uint64_t ticks_played() const { return context_.ticks_played(); }

    /// Whether the best route cannot be beaten, because it takes one tick.
    [[nodiscard]] bool is_over() const { return best_ && best_->ticks == 1; }

    /// The time of the best route so far.
    [[nodiscard]] std::optional<float> seconds() const;

    /// Its time on the course, if that is the goal.
    [[nodiscard]] std::optional<double> lap_time() const;

    /// The input for each tick of the best route, which must exist.
    [[nodiscard]] std::vector<Input> inputs();

    [[nodiscard]] const std::vector<Leak>& leaks() const { return explorer_.leaks(); }

    /// What keeps the search from its goal, in words. It takes a small search of its own.
    [[nodiscard]] std::string why_no_route() const;

    /// The nearest point to the goal so far, and its straight-line distance.
    [[nodiscard]] std::pair<glm::vec3, float> nearest() const;

private:
    struct Standing {
        std::uint64_t ticks_played = 0;
        int route_ticks = 0;
    };

    void consider(const NodePtr& route);

    SearchContext context_;
    NavGraph graph_;
    Random random_;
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

/// The inputs that lead to a node, up to the first tick that reaches the goal, without shots that
/// make no difference. Throws `Error` if replaying them does not reach the goal.
[[nodiscard]] std::vector<Input> inputs_to(const Node& node, const RouteGoal& goal,
                                           const SearchContext& context);

/// All the inputs that lead to a node.
[[nodiscard]] std::vector<Input> inputs_to(const Node& node, const SearchContext& context);

}  // namespace strafelab
