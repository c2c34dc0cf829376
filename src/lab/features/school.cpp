#include "lab/features/school.hpp"

#include "config/tuning.hpp"
#include "lab/console/commands.hpp"
#include "lab/features/coaching.hpp"
#include "lab/features/courses.hpp"
#include "lab/features/medals.hpp"
#include "lab/features/stations.hpp"
#include "run/builder.hpp"
#include "tools/solve/problem.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace strafelab {
namespace {

void do_school(Lab& lab, const Words& words) {
    const bool is_inside = lesson_of(lab.session.game()).has_value();
    if (is_inside && words.size() == 1) {
        // Forgotten first, so that a map which no longer opens does not keep the player in.
        const School::ReturnPoint return_point =
            std::exchange(lab.feature<School>().return_point, {});
        lab.open_map(return_point.map);
        if (return_point.spawn > 0) {
            lab.session.go_to_spawn(return_point.spawn);
        }
        return;
    }
    const std::size_t lesson = words.size() > 1 ? lesson_named(joined(words, 1))
                                                : lab.feature<School>().first_not_passed();
    if (!is_inside) {
        lab.feature<School>().return_point = {
            lab.session.map().file(), static_cast<std::size_t>(lab.session.game().state().spawn)};
        lab.open_map(school_name);
    }
    lab.session.go_to_spawn(lesson);
}

void do_demonstrate(Lab& lab, const Words& /*words*/) {
    if (lab.feature<Courses>().current() != nullptr) {
        lab.feature<Medals>().demonstrate();
        return;
    }
    if (!lesson_of(lab.session.game())) {
        throw Error("only the lessons and courses in the menu have demonstrations");
    }
    const Tuning& tuning = lab.tuner.playing();
    const LessonPlan& plan = lab.feature<School>().plan(lab.session.game(), tuning);
    if (plan.demonstration.empty()) {
        throw Error("no way to do this lesson was found in this tuning");
    }
    const Level& level = lab.session.map().level();
    Run run = played_run(RunBuilder{lab.session.map().file(), level, plan.start, tuning}.run(),
                         plan.demonstration, level);
    run.source = "the demonstration";
    lab.feature<Coaching>().forget();
    lab.watch(std::move(run), lab.session.map());
}

}  // namespace

std::optional<std::size_t> lesson_of(const Playthrough& game) {
    return game.level().source == school_name
               ? std::optional{static_cast<std::size_t>(game.state().spawn)}
               : std::nullopt;
}

School::School(Lab& its_lab) : Feature(its_lab), marks_(lab.profile.school_marks(lab.notices)) {}

std::vector<ConsoleCommand> School::commands() {
    return {
        {"school", "[LESSON]", "Go to the school or to one of its lessons, or leave it.",
         do_school},
        {"demonstrate", "", "Watch this lesson or course done in this tuning.", do_demonstrate},
    };
}

const LessonPlan& School::plan(const Playthrough& game, const Tuning& tuning) const {
    const std::size_t index = lesson_of(game).value_or(0);
    return plan_.of({index, tuning}, [&] {
        return plan_lesson(index, game.level(), tuning,
                           lab.feature<Coaching>().technique(tuning.settings));
    });
}

bool School::begin_attempt() {
    const Playthrough& game = lab.session.game();
    const std::size_t index = lesson_of(game).value_or(0);
    attempt_.emplace(lessons()[index], game.player().origin);
    is_fresh_ = true;
    has_met_goal_ = false;
    why_not_counted_.clear();
    best_ = lesson_ == index ? best_ : std::nullopt;
    return std::exchange(lesson_, index) != index;
}

/// In the school, whatever puts the player at a start begins a new attempt.
void School::on_respawn() {
    const Playthrough& game = lab.session.game();
    const std::optional<std::size_t> lesson = lesson_of(game);
    if (!lesson) {
        return;
    }
    lab.session.apply(Action::restart);
    if (!begin_attempt()) {
        return;
    }
    lab.feature<Coaching>().forget();
    const Sign* sign = offer_near(game);
    if (lessons()[*lesson].takes_offer && sign != nullptr &&
        with_offer(lab.session.tuning(), *sign) != lab.session.tuning()) {
        lab.tuner.use_offer(*sign);
    }
}

void School::on_reset(const Reset& reset) {
    if (reset.cause != Reset::Cause::action) {
        attempt_.reset();
    }
    if (reset.cause == Reset::Cause::map_opened) {
        lesson_.reset();
    }
}

void School::on_tick(const GameEvents& events) {
    if (!attempt_ || !lesson_) {
        return;
    }
    assert(lab.session.is_live());
    const Playthrough& game = lab.session.game();
    const Tuning& tuning = lab.session.tuning();
    const bool is_slowed = lab.session.clock.live_speed() < 1.0F;
    const Lesson& lesson = lessons()[*lesson_];
    const LessonPlan& now = plan(game, tuning);
    const bool was_fresh = std::exchange(is_fresh_, false);
    if (tuning_ != tuning) {
        // New cvars have a new goal, so old scores go. Speed carried over in mid-air earns no mark.
        if (!was_fresh && !game.previous_player().on_ground) {
            why_not_counted_ = "the tuning was changed in mid-air";
        }
        tuning_ = tuning;
        best_.reset();
        attempt_.emplace(lesson, now.start.game.player.origin);
        has_met_goal_ = false;
    }
    const bool is_helped = is_slowed || game.has_cheated();
    if (is_helped && !has_met_goal_) {
        why_not_counted_ =
            is_slowed ? "play was slowed down" : std::string{game.cheat()} + " was used";
    }
    attempt_->follow(game.previous_player(), game.player(), game.last_input().command, events,
                     lab.feature<Coaching>().technique(tuning.settings));
    best_ = try_counts() && !is_helped ? std::max(best_, attempt_->best()) : best_;
    if (has_met_goal_ || !now.to_pass || attempt_->best() < now.to_pass) {
        return;
    }
    has_met_goal_ = true;
    if (try_counts()) {
        lab.notices.announce("Passed: " + std::string{lesson.title});
        is_saved_ = !marks_.emplace(lesson.name).second && is_saved_;
        lab.notices.attempt_quietly([this] { save(); });
    }
}

std::string_view School::why_not_counted() const {
    if (!attempt_) {
        return "it did not begin at the lesson's start";
    }
    return attempt_->has_failed() ? std::string_view{"a rocket pushed you"} : why_not_counted_;
}

/// After the last lesson comes the first that is still open, or else the menu.
bool School::go_to_next() {
    if (lesson_of(lab.session.game()) != lessons().size() - 1) {
        return false;
    }
    if (const std::size_t open = first_not_passed(); !has_passed(lessons()[open])) {
        lab.session.go_to_spawn(open);
    } else {
        execute(lab, "menu");
        lab.notices.tell("You have passed every lesson. Now try them out on the courses.");
    }
    return true;
}

std::size_t School::first_not_passed() const {
    const auto found = std::ranges::find_if(
        lessons(), [this](const Lesson& lesson) { return !has_passed(lesson); });
    return static_cast<std::size_t>(found - lessons().begin()) % lessons().size();
}

void School::save() {
    if (!is_saved_) {
        lab.profile.add_school_marks(marks_, lab.notices);
        is_saved_ = true;
    }
}

}  // namespace strafelab
