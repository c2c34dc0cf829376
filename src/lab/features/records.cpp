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

void Records::select(const OpenMap& map, const Tuning& tuning) {
    if (map.level().hash == map_hash_ && tuning == tuning_) {
        return;
    }
    map_hash_ = map.level().hash;
    tuning_ = tuning;
    const std::filesystem::path file = profile_.best_run(map_hash_, tuning);
    if (std::exchange(file_, file) == file) {
        return;
    }
    lap_.reset();
    best_time_.reset();
    best_lap_.reset();
    if (const auto waiting = unsaved_.find(file_); waiting != unsaved_.end()) {
        consider(waiting->second, map);
    }
    consider_saved(map, tuning);
    if (const Tuning earlier = tuning_before_corrections(tuning); earlier != tuning) {
        consider_saved(map, earlier);
    }
}

void Records::consider_saved(const OpenMap& map, const Tuning& tuning) {
    notices_.attempt([&] { consider(lap_in(profile_.best_run(map_hash_, tuning)), map); });
    for (const std::string& hash : map.level().old_hashes) {
        notices_.attempt([&] { consider(lap_in(profile_.best_run(hash, tuning)), map); });
    }
    consider(fastest_possible_lap(profile_.best_runs(tuning), map,
                                  best_time_.value_or(std::numeric_limits<double>::max())),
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
    if (!lap || (best_time_ && lap->lap_time >= best_time_)) {
        return;
    }
    best_time_ = lap->lap_time;
    try {
        best_lap_ = Timeline{*lap, map.shared_level()};
    } catch (const Error&) {
        // Its `state` line no longer fits, but its recorded path is enough for a ghost.
        Run path = *lap;
        std::erase_if(path.directives, [](const Directive& directive) {
            return directive.kind == Directive::Kind::state;
        });
        best_lap_ = Timeline{std::move(path), map.shared_level()};
    }
}

void Records::follow(const OpenMap& map, const Playthrough& game, const GameEvents& events,
                     const Tuning& tuning) {
    const Course& course = game.state().course;
    if (course.phase != Course::Phase::idle) {
        select(map, tuning);
    }
    if (lap_) {
        lap_->add_tick(game.last_input(), game.snapshot(), tuning);
    }
    if (events.course_finished) {
        lap_counted_ = lap_.has_value();
        if (lap_) {
            submit(lap_->run(), course.time, map);
        } else {
            notices_.tell(fmt::format(
                "Finished in {}. {}, it does not count.", clock_text(course.time),
                game.has_cheated() ? "After " + std::string{game.cheat()}
                                   : "With changed cvars, slow motion or a restored spot"));
        }
    }
    if (events.course_began && !game.has_cheated()) {
        lap_.emplace(map.file(), game.level(), game.snapshot(), tuning);
    } else if (course.phase != Course::Phase::running) {
        lap_.reset();
    }
}

void Records::abandon_lap() {
    lap_.reset();
    lap_counted_ = false;
}

void Records::submit(Run lap, double time, const OpenMap& map) {
    notices_.attempt_quietly(
        [&] { consider(lap_in(file_), map); });  // Another window may have one.
    if (best_time_ && time >= *best_time_) {
        notices_.tell(fmt::format("Finished in {}, {} off your best", clock_text(time),
                                  clock_text(time - *best_time_)));
        return;
    }
    notices_.tell(fmt::format("Finished in {}: a new best", clock_text(time)));
    lap.lap_time = time;
    consider(lap, map);
    unsaved_[file_] = std::move(lap);
    notices_.attempt_quietly([this] { save(); });
}

void Records::save() {
    for (; !unsaved_.empty(); unsaved_.erase(unsaved_.begin())) {
        const auto& [file, lap] = *unsaved_.begin();
        if (const std::optional<Run> old = lap_in(file); !old || lap.lap_time < old->lap_time) {
            make_folder_for(file);
            save_run(lap, file);
        }
    }
}

}  // namespace strafelab
