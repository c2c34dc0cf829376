#pragma once

#include "lab/coaching.hpp"
#include "lab/profile.hpp"
#include "tools/teach/attempt.hpp"
#include "tools/teach/plan.hpp"

#include <set>

namespace strafelab {

/// The lesson that a game on the school's level is at; none on any other level.
[[nodiscard]] std::optional<std::size_t> lesson_of(const Playthrough& game);

/// The try at a lesson that is under way, and the marks for those that have been passed.
class School {
public:
    School(const Profile& profile, const Coaching& coaching, Notices& notices);

    /// The game must be at a lesson. The answer lasts until the next call.
    [[nodiscard]] const LessonPlan& plan(const Playthrough& game, const Tuning& tuning) const;

    /// The player has been put at a lesson's start. Returns whether it is another than before.
    bool begin(const Playthrough& game);

    /// The player has come to be somewhere by other means, or has left.
    void give_up() { attempt_.reset(); }
    void leave();

    /// Call after each tick that is played.
    void follow(const Playthrough& game, const GameEvents& events, const Tuning& tuning,
                bool is_slowed);

    /// Of all tries since this lesson and tuning were taken up.
    [[nodiscard]] std::optional<float> best() const { return best_; }
    [[nodiscard]] bool has_missed() const { return attempt_ && attempt_->has_missed(); }
    [[nodiscard]] bool has_met_goal() const { return attempt_ && has_met_goal_; }

    /// Whether meeting the goal now would earn the mark.
    [[nodiscard]] bool try_counts() const {
        return attempt_ && !attempt_->has_failed() && !was_helped_;
    }

    [[nodiscard]] bool has_passed(const Lesson& lesson) const {
        return marks_.contains(std::string{lesson.name});
    }

    /// The first if all have been passed.
    [[nodiscard]] std::size_t first_not_passed() const;

    /// Writes the marks that could not be written so far. Throws `Error`.
    void save();

    /// Where the player was before the school.
    struct WayOut {
        std::optional<std::filesystem::path> map;
        std::size_t spawn = 0;
    };
    WayOut way_out;

private:
    const Profile& profile_;
    const Coaching& coaching_;
    Notices& notices_;
    std::set<std::string> marks_;
    bool is_saved_ = true;

    std::optional<std::size_t> lesson_;
    std::optional<Attempt> attempt_;
    std::optional<Tuning> tuning_;  ///< That `best_` was scored with.
    std::optional<float> best_;
    bool is_fresh_ = false;  ///< No tick of the attempt has been played.
    bool was_helped_ = false;
    bool has_met_goal_ = false;
    mutable Cached<std::pair<std::size_t, Tuning>, LessonPlan> plan_;
};

}  // namespace strafelab
