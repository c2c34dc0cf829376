#pragma once

#include "lab/features/sliced_search.hpp"
#include "lab/lab.hpp"
#include "run/run.hpp"
#include "tools/solve/route.hpp"

namespace strafelab {

/// Looks for one route between the frames, and races it as a ghost when it is found.
class RouteFinder : public Feature {
public:
    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    struct Request {
        Snapshot from;
        Tuning tuning;
        Skill skill = Skill::strafe;
        RouteGoal goal;
        Run run;  ///< It has no rows until one is found.
        /// Of the best so far; of its lap, if the goal is the finish.
        std::optional<double> seconds{};
    };

    /// Replaces any earlier request.
    void start(const Snapshot& from, RouteGoal goal, Skill skill);
    void cancel();

    /// It searches again once the tuning has changed, and has then stayed the same for a moment.
    void on_frame(double seconds) override;
    void on_reset(const Reset& reset) override;

    /// Null if there is none.
    [[nodiscard]] const Request* request() const { return request_ ? &*request_ : nullptr; }
    [[nodiscard]] bool is_searching() const { return search_ != nullptr || is_outdated_; }

    /// Ends the search with the best so far. Throws `Error` if there is none.
    [[nodiscard]] const Run& route();

private:
    void follow_tuning(double seconds);

    std::optional<Request> request_;
    std::shared_ptr<const Level> level_;
    std::unique_ptr<SlicedSearch<RouteSearch>> search_;
    double time_left_ =
        0.0;  ///< Seconds until the search ends or, if it is outdated, starts again.
    bool is_outdated_ = false;
};

}  // namespace strafelab
