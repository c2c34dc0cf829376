#include "lab/school.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {

std::optional<std::size_t> lesson_of(const Playthrough& game) {
    return game.level().source == school_name
               ? std::optional{static_cast<std::size_t>(game.state().spawn)}
               : std::nullopt;
}

School::School(const Profile& profile, const Coaching& coaching, Notices& notices)
    : profile_(profile), coaching_(coaching), notices_(notices),
      marks_(profile.school_marks(notices)) {}

const LessonPlan& School::plan(const Playthrough& game, const Tuning& tuning) const {
    const std::size_t index = lesson_of(game).value_or(0);
    return plan_.of({index, tuning}, [&] {
        return plan_lesson(index, game.level(), tuning, coaching_.technique(tuning.settings));
    });
}

bool School::begin(const Playthrough& game) {
    const std::size_t index = lesson_of(game).value_or(0);
    attempt_.emplace(lessons()[index], game.player().origin);
    is_fresh_ = true;
    was_helped_ = has_met_goal_ = false;
    best_ = lesson_ == index ? best_ : std::nullopt;
    return std::exchange(lesson_, index) != index;
}

void School::leave() {
    give_up();
    lesson_.reset();
}

void School::follow(const Playthrough& game, const GameEvents& events, const Tuning& tuning,
                    bool is_slowed) {
    if (!attempt_ || !lesson_) {
        return;
    }
    const Lesson& lesson = lessons()[*lesson_];
    const LessonPlan& now = plan(game, tuning);
    const bool was_fresh = std::exchange(is_fresh_, false);
    if (tuning_ != tuning) {
        // What other cvars scored is no measure against this goal, and nor is their speed.
        was_helped_ = was_helped_ || (!was_fresh && !game.previous_player().on_ground);
        tuning_ = tuning;
        best_.reset();
        attempt_.emplace(lesson, now.start.game.player.origin);
        has_met_goal_ = false;
    }
    was_helped_ = was_helped_ || (!has_met_goal_ && (is_slowed || game.noclip_helped()));
    attempt_->follow(game.previous_player(), game.player(), game.last_input().command, events,
                     coaching_.technique(tuning.settings));
    best_ = std::max(best_, attempt_->best());
    if (has_met_goal_ || !now.to_pass || attempt_->best() < now.to_pass) {
        return;
    }
    has_met_goal_ = true;
    if (try_counts()) {
        notices_.announce("Passed: " + std::string{lesson.title});
        is_saved_ = !marks_.emplace(lesson.name).second && is_saved_;
        notices_.attempt_quietly([this] { save(); });
    }
}

std::size_t School::first_not_passed() const {
    const auto found = std::ranges::find_if(
        lessons(), [this](const Lesson& lesson) { return !has_passed(lesson); });
    return static_cast<std::size_t>(found - lessons().begin()) % lessons().size();
}

void School::save() {
    if (!is_saved_) {
        profile_.add_school_marks(marks_, notices_);
        is_saved_ = true;
    }
}

}  // namespace strafelab
