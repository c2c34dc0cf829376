#pragma once

#include "tools/solve/goal.hpp"
#include "tools/solve/problem.hpp"
#include "tools/solve/thread_pool.hpp"

#include <algorithm>
#include <chrono>

namespace strafelab {

/// A search that goes on for a small part of each frame, with workers of its own.
template <class Search>
class SlicedSearch {
public:
    /// `jobs` in each step decide how the search goes. By default they suit the number of threads.
    SlicedSearch(Problem problem, const RouteGoal& goal, std::size_t threads,
                 std::optional<std::size_t> jobs = {})
        : pool_(threads), search_(in_short_steps(std::move(problem), jobs), goal, pool_) {}

    [[nodiscard]] Search& search() { return search_; }
    [[nodiscard]] const Search& search() const { return search_; }

    void work(double frame_seconds) {
        work_until(frame_seconds, [] { return false; });
    }

    /// `is_done` is asked after each step. Returns its last answer.
    template <class IsDone>
    bool work_until(double frame_seconds, IsDone is_done) {
        using Clock = std::chrono::steady_clock;
        const std::chrono::duration<double> slice{std::clamp(frame_seconds / 3.0, 0.002, 0.02)};
        const auto end = Clock::now() + slice;
        do {
            search_.step();
            if (is_done()) {
                return true;
            }
        } while (Clock::now() < end);
        return false;
    }

private:
    [[nodiscard]] Problem in_short_steps(Problem problem, std::optional<std::size_t> jobs) const {
        problem.jobs_in_step = jobs.value_or(12 * pool_.size());
        problem.memory_mib = 256;
        return problem;
    }

    ThreadPool pool_;
    Search search_;
};

}  // namespace strafelab
