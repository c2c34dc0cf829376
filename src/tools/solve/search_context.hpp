#pragma once

#include "base/random.hpp"
#include "tools/solve/progress.hpp"
#include "tools/solve/thread_pool.hpp"
#include "tools/solve/tracker.hpp"

namespace strafelab {

/// What the parts of one search share. They work in rounds. The jobs of a round only read this, and
/// their results are added in job order, so the number of threads does not change the answer.
struct SearchContext {
    /// The thread pool must outlive it.
    SearchContext(Problem posed, RouteGoal goal, ThreadPool& workers);
    SearchContext(const SearchContext&) = delete;
    SearchContext& operator=(const SearchContext&) = delete;

    [[nodiscard]] std::uint64_t ticks_played() const;

    /// That many sixteenths of the memory, in bytes.
    [[nodiscard]] std::size_t memory_share(std::size_t sixteenths) const {
        return (problem.memory_mib << 16U) * sixteenths;
    }

    /// How many of the `via` points, and of the course's marks if those count, a bot has passed.
    [[nodiscard]] std::uint32_t stage_of(const Bot& bot) const;

    /// The next of those, if any.
    [[nodiscard]] std::optional<glm::vec3> next_stage(const Bot& bot) const;

    [[nodiscard]] bool has_passed_all_points(const Bot& bot) const {
        return bot.points_passed() == problem.restrictions.via.size();
    }

    /// The point to head for in order to reach a landmark, which may be that of its trigger.
    [[nodiscard]] glm::vec3 point_of(const Landmark& mark) const;

    /// Whether the bot has ended the level too soon, with a `via` point still to pass.
    [[nodiscard]] bool has_ended_early(const Bot& bot) const;

    const Problem problem;
    const Level& level;
    const Technique technique;
    const MapLogic logic;
    const Progress progress;
    const GoalTester goal_tester;
    const bool races;  ///< The course's finish is among the goals.
    ThreadPool& pool;
    std::vector<std::unique_ptr<Bot>> bots;  ///< One for each worker.
    NodePtr start;
};

/// Plays the route from one node to a later one, and calls `visit()` after each tick.
void replay(const Node& first, const Node& last, Bot& bot, const std::function<void()>& visit);

}  // namespace strafelab
