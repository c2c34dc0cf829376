#include "lab/features/records.hpp"

#include "files/saving.hpp"
#include "lab/features/best_times.hpp"
#include "run/migration.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

namespace strafelab {

std::string clock_text(double seconds) {
    const long hundredths = std::lround(seconds * 100.0);
    if (hundredths < 6000) {
        return fmt::format("{}.{:02}", hundredths / 100, hundredths % 100);
    }
    return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60,
                       hundredths % 100);
}

const Records::Best* Records::best_of(bool used_launcher) const {
    const auto found = bests_.find(used_launcher);
    return found == bests_.end() ? nullptr : &found->second;
}

bool Records::best_used_launcher() const {
    return bests_.size() == 1 ? bests_.begin()->first : last_used_launcher_;
}

std::optional<double> Records::best_seconds(bool allows_launcher) const {
    std::optional<double> least;
    for (const auto& [used_launcher, best] : bests_) {
        if (allows_launcher || !used_launcher) {
            least = std::min(best.seconds, least.value_or(best.seconds));
        }
    }
    return least;
}

std::filesystem::path Records::file_for(bool used_launcher) const {
    return profile_.best_run(course_hash_, tuning_, {track_, used_launcher});
}

void Records::select(const OpenMap& map, const Tuning& tuning, int track) {
    if (are_for(map.level(), tuning) && track == track_) {
        return;
    }
    course_hash_ = map.level().course_hash;
    tuning_ = tuning;
    track_ = track;
    const std::filesystem::path file = file_for(false);
    if (std::exchange(file_, file) == file) {
        return;  // Only cvars that do not affect movement have changed.
    }
    if (why_not_counted_.empty()) {
        abandon_lap("the tuning was changed");
    }
    bests_.clear();
    const Tuning earlier = tuning_before_corrections(tuning);
    for (const bool used_launcher : {false, true}) {
        if (const auto waiting = unsaved_.find(file_for(used_launcher));
            waiting != unsaved_.end()) {
            consider(waiting->second.first, map);
        }
        consider_saved(map, tuning, {track, used_launcher});
        if (earlier != tuning) {
            consider_saved(map, earlier, {track, used_launcher});
        }
    }
}

void Records::consider_saved(const OpenMap& map, const Tuning& tuning,
                             const LapCategory& category) {
    const Level& level = map.level();
    std::vector<std::string> hashes =
        level.zones.empty() ? level.old_hashes : std::vector<std::string>{};
    hashes.insert(hashes.begin(), course_hash_);
    for (const std::string& hash : hashes) {
        notices_.attempt([&] { consider(lap_in(profile_.best_run(hash, tuning, category)), map); });
    }
    const Best* const best = best_of(category.used_launcher);
    consider(
        fastest_possible_lap(profile_.best_runs(tuning), map, category,
                             best != nullptr ? best->seconds : std::numeric_limits<double>::max()),
        map);
}

std::optional<Run> Records::lap_in(const std::filesystem::path& file) {
    try {
        return is_there(file) ? std::optional{read_lap(file)} : std::nullopt;
    } catch (const Error& error) {
        const std::optional<std::filesystem::path> kept = keep_aside(file);
        if (!kept) {
            throw;
        }
        notices_.complain(error.what() + kept_note(kept));
        return std::nullopt;
    }
}

void Records::consider(const std::optional<Run>& lap, const OpenMap& map) {
    if (!lap) {
        return;
    }
    const bool used_launcher = lap->lap_category.used_launcher;
    const double seconds = lap->lap_time.value_or(0.0);
    if (const Best* best = best_of(used_launcher); best != nullptr && seconds >= best->seconds) {
        return;
    }
    try {
        bests_.insert_or_assign(used_launcher, Best{seconds, {*lap, map.shared_level()}});
    } catch (const Error&) {
        // Its `state` line no longer fits, but its recorded path is enough for a ghost.
        Run path = *lap;
        std::erase_if(path.directives, [](const Directive& directive) {
            return directive.kind == Directive::Kind::state;
        });
        bests_.insert_or_assign(used_launcher,
                                Best{seconds, {std::move(path), map.shared_level()}});
    }
}

void Records::follow(const OpenMap& map, const Playthrough& game, const GameEvents& events,
                     const Tuning& tuning) {
    const Course& course = game.state().course;
    if (course.phase != Course::Phase::idle) {
        select(map, tuning, course.track);
    }
    // A blast just before the start counts too, until the player stands still or is put elsewhere.
    const bool starts_afresh =
        course.phase != Course::Phase::running && !events.course_finished &&
        (events.placed_facing ||
         (game.player().on_ground &&
          horizontal_length(game.player().velocity) <= tuning.settings.ground.max_speed));
    used_launcher_ = events.used_launcher || (used_launcher_ && !starts_afresh);
    if (lap_) {
        lap_->add_tick(game.last_input(), game.snapshot(), tuning);
    }
    if (events.course_finished && lap_) {
        submit(lap_->run(), course.time, map);
    } else if (events.course_finished) {
        notices_.reply(fmt::format("Finished in {}. It does not count: {}.",
                                   clock_text(course.time), why_not_counted_));
    }
    if (events.course_began && game.has_cheated()) {
        abandon_lap(std::string{game.cheat()} + " was used");
    } else if (events.course_began) {
        lap_.emplace(map.file(), game.level(), game.snapshot(), tuning);
        why_not_counted_.clear();
    } else if (course.phase != Course::Phase::running) {
        lap_.reset();
    }
}

void Records::add_action(Action action, const Tuning& tuning) {
    if (lap_) {
        lap_->add_action(action, tuning);
    }
}

void Records::abandon_lap(std::string_view why) {
    lap_.reset();
    why_not_counted_ = why;
}

void Records::submit(Run lap, double time, const OpenMap& map) {
    last_used_launcher_ = used_launcher_;
    const std::filesystem::path file = file_for(used_launcher_);
    const char* const kind = used_launcher_ ? " with the launcher" : "";
    notices_.attempt_quietly([&] { consider(lap_in(file), map); });  // Another window may have one.
    if (const Best* best = best_of_same_kind(); best != nullptr && time >= best->seconds) {
        notices_.reply(fmt::format("Finished in {}, {} off your best{}", clock_text(time),
                                   clock_text(time - best->seconds), kind));
        return;
    }
    notices_.reply(fmt::format("Finished in {}: a new best{}", clock_text(time), kind));
    lap.lap_time = time;
    lap.lap_category = {track_, used_launcher_};
    consider(lap, map);
    unsaved_[file] = {std::move(lap), file_for(true)};
    notices_.attempt_quietly([this] { save(); });
}

void Records::save() {
    for (; !unsaved_.empty(); unsaved_.erase(unsaved_.begin())) {
        const std::filesystem::path& file = unsaved_.begin()->first;
        const auto& [lap, launcher_file] = unsaved_.begin()->second;
        const std::optional<Run> old = lap_in(file);
        const bool is_other_kind = old && old->lap_category != lap.lap_category;
        if (is_other_kind) {
            // Releases 1.0 and 1.1 kept both kinds of lap under one name.
            move_file(file,
                      is_there(launcher_file) ? unused_name(file, backup_suffix) : launcher_file);
        }
        if (!old || is_other_kind || lap.lap_time < old->lap_time) {
            make_folder_for(file);
            save_run(lap, file);
        }
    }
}

}  // namespace strafelab
