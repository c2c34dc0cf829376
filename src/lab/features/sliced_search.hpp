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
    SlicedSearch(Problem problem, const RouteGoal& goal, std::size_t threads)
        : pool_(threads), search_(in_short_steps(std::move(problem)), goal, pool_) {}

    [[nodiscard]] Search& search() { return search_; }
    [[nodiscard]] const Search& search() const { return search_; }

    void work(double frame_seconds) {
        using Clock = std::chrono::steady_clock;
        const std::chrono::duration<double> slice{std::clamp(frame_seconds / 3.0, 0.002, 0.02)};
        const auto end = Clock::now() + slice;
        do {
            search_.step();
        } while (Clock::now() < end);
    }

private:
    [[nodiscard]] Problem in_short_steps(Problem problem) const {
        problem.jobs_in_step = 12 * pool_.size();
        problem.memory_mib = 256;
        return problem;
    }

    ThreadPool pool_;
    Search search_;
};

}  // namespace strafelab
