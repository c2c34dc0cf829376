#pragma once

#include "base/random.hpp"
#include "tools/solve/goal.hpp"
#include "tools/solve/nav_graph.hpp"
#include "tools/solve/progress.hpp"
#include "tools/solve/thread_pool.hpp"

namespace strafelab {

/// What the parts of one search share. They work in rounds. The jobs of a round only read this, and
/// their results are added in job order, so the number of threads does not change the answer.
struct SearchContext {
    /// The thread pool must outlive it.
    SearchContext(Problem posed, RouteGoal goal, ThreadPool& workers)
        : problem(std::move(posed)), level(*problem.level), technique(problem.tuning.settings),
          progress(level, goal.is_finish), goal_tester(std::move(goal), problem.tuning.settings),
          graph(technique.top_speed, memory_share(3)), random(problem.seed), pool(workers) {
        for (std::size_t worker = 0; worker < pool.size(); ++worker) {
            bots.push_back(std::make_unique<Bot>(problem, technique));
        }
        start = bots.front()->node();
    }
    SearchContext(const SearchContext&) = delete;
    SearchContext& operator=(const SearchContext&) = delete;

    [[nodiscard]] std::uint64_t ticks_played() const {
        std::uint64_t ticks = 0;
        for (const auto& bot : bots) {
            ticks += bot->ticks_played;
        }
        return ticks;
    }

    /// That many eighths of the memory, in bytes.
    [[nodiscard]] std::size_t memory_share(std::size_t eighths) const {
        return (problem.memory_mib << 17U) * eighths;
    }

    const Problem problem;
    const Level& level;
    const Technique technique;
    const Progress progress;
    const GoalTester goal_tester;
    NavGraph graph;
    Random random;
    ThreadPool& pool;
    std::vector<std::unique_ptr<Bot>> bots;  ///< One for each worker.
    NodePtr start;
};

}  // namespace strafelab
