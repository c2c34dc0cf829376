#pragma once

#include "lab/open_map.hpp"
#include "lab/sliced_search.hpp"
#include "run/run.hpp"
#include "solve/route.hpp"

namespace strafelab {

/// Looks for one route between the frames, and keeps what it finds.
class Scout {
public:
    struct Errand {
        Skill skill = Skill::strafe;
        RouteGoal goal;
        Run run;  ///< It has no rows until one is found.
        /// Of the best so far; of its lap, if the goal is the finish.
        std::optional<double> seconds{};
    };

    /// The last errand is forgotten.
    void send(const OpenMap& map, const Moment& from, const Tuning& tuning, RouteGoal goal,
              Skill skill, std::size_t threads);
    void recall();

    /// Returns whether the route has just become ready. It tells of a failure, and then forgets.
    bool work(double frame_seconds, Notices& notices);

    /// Null if there is none.
    [[nodiscard]] const Errand* errand() const { return errand_ ? &*errand_ : nullptr; }
    [[nodiscard]] bool is_searching() const { return search_ != nullptr; }

    /// Ends the search with the best so far. Throws `Error` if there is none.
    [[nodiscard]] const Run& route();

private:
    std::optional<Errand> errand_;
    std::shared_ptr<const Level> level_;
    std::unique_ptr<SlicedSearch<RouteSearch>> search_;
    double patience_ = 0.0;  ///< Seconds until the search ends.
};

}  // namespace strafelab
