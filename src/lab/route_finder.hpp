#pragma once

#include "lab/open_map.hpp"
#include "lab/sliced_search.hpp"
#include "run/run.hpp"
#include "tools/solve/route.hpp"

namespace strafelab {

/// Looks for one route between the frames, and keeps what it finds.
class RouteFinder {
public:
    struct Request {
        Skill skill = Skill::strafe;
        RouteGoal goal;
        Run run;  ///< It has no rows until one is found.
        /// Of the best so far; of its lap, if the goal is the finish.
        std::optional<double> seconds{};
    };

    /// The last errand is forgotten.
    void send(const OpenMap& map, const Snapshot& from, const Tuning& tuning, RouteGoal goal,
              Skill skill, std::size_t threads);
    void recall();

    /// Returns whether the route has just become ready. It tells of a failure, and then forgets.
    bool work(double frame_seconds, Notices& notices);

    /// Null if there is none.
    [[nodiscard]] const Request* request() const { return request_ ? &*request_ : nullptr; }
    [[nodiscard]] bool is_searching() const { return search_ != nullptr; }

    /// Ends the search with the best so far. Throws `Error` if there is none.
    [[nodiscard]] const Run& route();

private:
    std::optional<Request> request_;
    std::shared_ptr<const Level> level_;
    std::unique_ptr<SlicedSearch<RouteSearch>> search_;
    double patience_ = 0.0;  ///< Seconds until the search ends.
};

}  // namespace strafelab
