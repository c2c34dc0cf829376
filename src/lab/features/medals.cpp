#include "lab/features/medals.hpp"

#include "config/tuning.hpp"
#include "lab/console/commands.hpp"
#include "lab/features/courses.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/route_finder.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

constexpr std::string_view medal_ghost_name = "the medal's ghost";

void do_medal(Lab& lab, const Words& words) {
    const std::string name = lowered(argument_of(lab, words));
    const auto index = std::ranges::find(medal_names, name) - medal_names.begin();
    if (index == std::ssize(medal_names)) {
        throw Error("medal: expected bronze, silver or gold, found " + in_quotes(name));
    }
    lab.feature<Medals>().choose(static_cast<Medal>(index));
}

}  // namespace

std::vector<ConsoleCommand> Medals::commands() {
    return {{"medal", "bronze|silver|gold", "On a course, race that medal's ghost.", do_medal}};
}

const Medals::Lap& Medals::MedalLaps::lap_for(Medal medal) const {
    return times && laps.front().times.back() <= times->of(medal) ? laps.front() : laps.back();
}

const Medals::MedalLaps* Medals::known_laps() const {
    const auto found = known_.find(key_);
    return found == known_.end() ? nullptr : &found->second;
}

const MedalTimes* Medals::times() const {
    const MedalLaps* const known = known_laps();
    return known != nullptr && known->times ? &*known->times : nullptr;
}

bool Medals::allows_launcher() const {
    return course_ != nullptr && course_->skill == Skill::rocket;
}

void Medals::choose(Medal medal) {
    if (course_ == nullptr) {
        lab.notices.tell("Only the courses in the menu have medals");
        return;
    }
    target_ = medal;
    is_chosen_ = true;
    lab.feature<RouteFinder>().cancel();
    race_target();
}

std::optional<Medal> Medals::medal_of_last_lap() const {
    const std::optional<LapResult>& lap = lab.feature<Racing>().last_lap();
    return times() != nullptr && lap && lap->counts && (!lap->used_launcher || allows_launcher())
               ? times()->medal_for(lap->times.back())
               : std::nullopt;
}

LapTimes Medals::ghost_times(Medal medal) const {
    LapTimes lap = known_laps()->lap_for(medal).times;
    const double stretch = times()->of(medal) / lap.back();
    for (double& time : lap) {
        time *= stretch;
    }
    return lap;
}

void Medals::demonstrate() {
    if (times() == nullptr) {
        throw Error(is_searching() ? "the solver is still looking for a way in this tuning"
                                   : "the solver found no way to finish in this tuning");
    }
    Run lap = known_laps()->lap_for(target_).run;
    lap.source = "the demonstration";
    lab.watch(std::move(lap), lab.session.map());
}

void Medals::on_reset(const Reset& reset) {
    if (reset.changes_map()) {
        is_chosen_ = false;
        course_ = nullptr;
        key_.clear();
        search_.reset();
    } else if (reset.cause == Reset::Cause::action && reset.action == Action::restart) {
        is_ghost_due_ = true;
    }
}

void Medals::on_frame(double seconds) {
    if (!lab.session.is_live()) {
        return;
    }
    follow_course_and_tuning();
    if (is_searching()) {
        search_for(seconds);
    }
    // The target depends on the best time. A ghost that the player has chosen stays.
    const Racing& racing = lab.feature<Racing>();
    if (is_ghost_due_ && racing.records().are_for(lab.session.map().level(), tuning_) &&
        (!racing.is_racing() || racing.source() == medal_ghost_name)) {
        race_target();
    }
}

void Medals::follow_course_and_tuning() {
    constexpr double pause_after_change = 0.5;
    const BuiltInCourse* const course = lab.feature<Courses>().current();
    if (course == nullptr || (course == course_ && lab.tuner.playing() == tuning_)) {
        return;
    }
    course_ = course;
    tuning_ = lab.tuner.playing();
    const std::string key = std::string{course->name} + movement_hash(tuning_);
    if (std::exchange(key_, key) == key) {
        return;
    }
    search_.reset();
    found_.clear();
    wait_ = pause_after_change;
    is_ghost_due_ = true;
    if (lab.feature<Racing>().source() == medal_ghost_name) {
        lab.feature<Racing>().stop_racing();
    }
    const Run& best = best_lap_of(*course);
    if (known_laps() == nullptr && movement_hash(tuning_) == movement_hash(opening_tuning(best))) {
        const Run* const steady = steady_lap_of(*course);
        store_laps(steady != nullptr ? std::optional{*steady} : std::nullopt, best);
    }
}

Run Medals::opening() const {
    const OpenMap& map = lab.session.map();
    return opening_run(map.file(), map.level(), tuning_, std::nullopt);
}

/// It counts the ticks that it plays, and not time, so that every machine sets the same times.
void Medals::search_for(double seconds) {
    constexpr std::uint64_t ticks_to_find = 20'000'000;
    constexpr std::uint64_t ticks_to_shorten = 12'000'000;
    constexpr std::size_t jobs_in_step = 24;
    const OpenMap& map = lab.session.map();
    if ((wait_ -= seconds) > 0.0) {
        return;
    }
    if (found_.empty() && !course_->steady_skill) {
        found_.emplace_back();
    }
    if (!search_) {
        const Run start = opening();
        const Problem problem{map.shared_level(), tuning_, Playback{start, map.level()}.state(),
                              found_.empty() ? course_->steady_skill.value_or(course_->skill)
                                             : course_->skill};
        search_ = std::make_unique<SlicedSearch<RouteSearch>>(
            problem, parse_route_goal("finish", map.level()), lab.host.threads, jobs_in_step);
        last_tick_.reset();
    }
    RouteSearch& search = search_->search();
    const auto is_done = [&] {
        if (search.seconds() && !last_tick_) {
            last_tick_ = search.ticks_played() + ticks_to_shorten;
        }
        return search.ticks_played() >= last_tick_.value_or(ticks_to_find);
    };
    if (!search_->work_until(seconds, is_done)) {
        return;
    }
    const auto ended = std::move(search_);
    found_.push_back(search.seconds()
                         ? std::optional{played_run(opening(), search.inputs(), map.level())}
                         : std::nullopt);
    if (found_.size() == 2) {
        store_laps(found_[0], found_[1]);
    }
}

void Medals::store_laps(const std::optional<Run>& steady, const std::optional<Run>& best) {
    MedalLaps found;
    for (const std::optional<Run>& run : {steady, best}) {
        if (run) {
            const Timeline lap{*run, lab.session.map().shared_level()};
            found.laps.push_back({*run, lap_times(lap.splits(), lap.lap_seconds())});
        }
    }
    if (!found.laps.empty()) {
        const double first = found.laps.front().times.back();
        found.times.emplace(steady ? std::optional{first} : std::nullopt,
                            found.laps.back().times.back());
    }
    known_[key_] = std::move(found);
}

void Medals::race_target() {
    if (times() == nullptr) {
        return;
    }
    is_ghost_due_ = false;
    if (!is_chosen_) {
        const std::optional<double> best =
            lab.feature<Racing>().records().best_seconds(allows_launcher());
        const std::optional<Medal> earned = best ? times()->medal_for(*best) : std::nullopt;
        target_ = !earned ? Medal::bronze : (earned == Medal::bronze ? Medal::silver : Medal::gold);
    }
    const Lap& lap = known_laps()->lap_for(target_);
    Run run = lap.run;
    run.source = medal_ghost_name;
    lab.feature<Racing>().race({std::move(run), lab.session.map().shared_level()},
                               times()->of(target_) / lap.times.back());
}

}  // namespace strafelab
