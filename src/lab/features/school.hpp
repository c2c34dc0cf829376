#pragma once

#include "lab/lab.hpp"
#include "tools/teach/attempt.hpp"
#include "tools/teach/plan.hpp"

#include <set>

namespace strafelab {

/// The lesson that a game on the school's level is at; none on any other level.
[[nodiscard]] std::optional<std::size_t> lesson_of(const Playthrough& game);

/// The attempt at a lesson that is under way, and the marks for those that have been passed.
class School : public Feature {
public:
    explicit School(Lab& its_lab);
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// The game must be at a lesson. The answer lasts until the next call.
    [[nodiscard]] const LessonPlan& plan(const Playthrough& game, const Tuning& tuning) const;

    void on_tick(const GameEvents& events) override;
    void on_reset(const Reset& reset) override;
    void on_respawn() override;
    bool go_to_next() override;
    void save() override;

    /// Of the tries that could earn the mark, since this lesson and tuning were taken up.
    [[nodiscard]] std::optional<float> best() const { return best_; }
    [[nodiscard]] bool has_missed() const { return attempt_ && attempt_->has_missed(); }
    [[nodiscard]] bool has_met_goal() const { return attempt_ && has_met_goal_; }

    /// Completes "This try does not count: ". Empty if meeting the goal now would earn the mark.
    [[nodiscard]] std::string_view why_not_counted() const;
    [[nodiscard]] bool try_counts() const { return why_not_counted().empty(); }

    [[nodiscard]] bool has_passed(const Lesson& lesson) const {
        return marks_.contains(std::string{lesson.name});
    }

    /// The first if all have been passed.
    [[nodiscard]] std::size_t first_not_passed() const;

    /// Where the player was before the school.
    struct ReturnPoint {
        std::optional<std::filesystem::path> map;
        std::size_t spawn = 0;
    };
    ReturnPoint return_point;

private:
    /// Starts an attempt. Returns whether it is at another lesson than the last.
    bool begin_attempt();

    std::set<std::string> marks_;
    bool is_saved_ = true;

    std::optional<std::size_t> lesson_;
    std::optional<Attempt> attempt_;
    std::optional<Tuning> tuning_;  ///< The one that `best_` was scored with.
    std::optional<float> best_;
    bool is_fresh_ = false;        ///< No tick of the attempt has been played.
    std::string why_not_counted_;  ///< Empty unless something has helped this try.
    bool has_met_goal_ = false;
    mutable Cached<std::pair<std::size_t, Tuning>, LessonPlan> plan_;
};

}  // namespace strafelab
