#pragma once

#include "lab/features/sliced_search.hpp"
#include "lab/lab.hpp"
#include "tools/solve/route.hpp"
#include "tools/teach/courses.hpp"

#include <map>

namespace strafelab {

/// The medals of the open course in the tuning that is played, and the race against one's ghost. In
/// any tuning but the course's own, the solver first has to find the two laps that set them.
class Medals : public Feature {
public:
    using Feature::Feature;
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// Null off the courses, while the solver is searching, and if it has found no way.
    [[nodiscard]] const MedalTimes* times() const;
    [[nodiscard]] bool is_searching() const {
        return course_ != nullptr && known_laps() == nullptr;
    }

    /// The medal whose ghost is raced: the player's choice, or else the next one to earn.
    [[nodiscard]] Medal target() const { return target_; }
    void choose(Medal medal);

    /// For the lap that has just been finished.
    [[nodiscard]] std::optional<Medal> medal_of_last_lap() const;

    /// The times of a medal's ghost. There must be `times`.
    [[nodiscard]] LapTimes ghost_times(Medal medal) const;

    /// Plays the target's lap as a replay. Throws `Error` if there is none.
    void demonstrate();

    void on_frame(double seconds) override;
    void on_reset(const Reset& reset) override;

private:
    struct Lap {
        Run run;
        LapTimes times;
    };

    /// What the solver found in one tuning.
    struct MedalLaps {
        std::vector<Lap> laps;  ///< The slowest first.
        std::optional<MedalTimes> times{};

        /// The slowest lap that earns the medal. Its ghost is slowed down to the medal's time.
        [[nodiscard]] const Lap& lap_for(Medal medal) const;
    };

    /// Null until it is known.
    [[nodiscard]] const MedalLaps* known_laps() const;
    [[nodiscard]] bool allows_launcher() const;
    [[nodiscard]] Run opening() const;
    void follow_course_and_tuning();
    void search_for(double seconds);
    void store_laps(const std::optional<Run>& steady, const std::optional<Run>& best);
    void race_target();

    const BuiltInCourse* course_ = nullptr;
    Tuning tuning_;
    std::string key_;                         ///< Of that course and tuning.
    std::map<std::string, MedalLaps> known_;  ///< By that key.
    Medal target_ = Medal::bronze;
    bool is_chosen_ = false;
    bool is_ghost_due_ = false;  ///< The target and its ghost are to be set afresh.

    std::unique_ptr<SlicedSearch<RouteSearch>> search_;
    std::vector<std::optional<Run>> found_;   ///< By the searches so far: steady, and then best.
    double wait_ = 0.0;                       ///< Seconds until a search may begin.
    std::optional<std::uint64_t> last_tick_;  ///< Of the search, once it has a route.
};

}  // namespace strafelab
