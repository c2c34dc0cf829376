#include "lab/records.hpp"

#include "base/text.hpp"
#include "files/saving.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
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

void Records::select(const Level& level, const Tuning& tuning) {
    if (level.hash == map_hash_ && tuning == tuning_) {
        return;
    }
    map_hash_ = level.hash;
    tuning_ = tuning;
    const std::filesystem::path file = profile_.best_run(level.hash, tuning);
    if (std::exchange(file_, file) == file) {
        return;
    }
    lap_.reset();
    best_time_.reset();
    best_ghost_.reset();
    std::error_code ignored;
    try {
        if (std::filesystem::exists(file_, ignored)) {
            load(read_run(file_));
        }
    } catch (const Error& error) {
        const std::optional<std::filesystem::path> kept = keep_aside(file_);
        notices_.complain(fmt::format("{}{}", error.what(),
                                      kept ? "; kept as " + kept->filename().string() : ""));
        file_ = kept ? file_ : std::filesystem::path{};
    }
}

void Records::load(const Run& lap) {
    const auto has_origin = [](const Row& row) {
        return !std::isnan(row.results[0] + row.results[1] + row.results[2]);
    };
    if (!lap.lap_time || lap.rows.empty() ||
        !std::all_of(lap.rows.begin(), lap.rows.end(), has_origin)) {
        throw Error(one_line(file_.string()) + ": expected a lap-time, and rows with x, y and z");
    }
    best_time_ = lap.lap_time;
    best_ghost_ = Ghost{{}, 0.0};
    for (const Row& row : lap.rows) {
        Player player;
        player.origin = {row.results[0], row.results[1], row.results[2]};
        player.crouched = row.input.command.crouch;
        best_ghost_->track.add(player, {}, row.input.command, {}, tuning_.settings);
    }
}

void Records::follow(const OpenMap& map, const Playthrough& game, const Happenings& happenings,
                     const Tuning& tuning) {
    const Course& course = game.state().course;
    if (course.phase != Course::Phase::idle) {
        select(map.level(), tuning);
    }
    if (lap_) {
        lap_->add_tick(game.last_input(), game.moment(), tuning);
    }
    if (happenings.course_finished && lap_) {
        submit(lap_->run(), course.time);
    } else if (happenings.course_finished) {
        notices_.tell(
            fmt::format("Finished in {}. With changed cvars or a restored spot, it does not count.",
                        clock_text(course.time)));
    }
    if (happenings.course_began) {
        lap_.emplace(map.file(), game.level(), game.moment(), tuning);
    } else if (course.phase != Course::Phase::running) {
        lap_.reset();
    }
}

void Records::submit(Run lap, double time) {
    if (best_time_ && time >= *best_time_) {
        notices_.tell(fmt::format("Finished in {}, {} off your best", clock_text(time),
                                  clock_text(time - *best_time_)));
        return;
    }
    notices_.tell(fmt::format("Finished in {}: a new best", clock_text(time)));
    try {
        lap.lap_time = time;
        load(lap);
        if (!file_.empty()) {
            make_folder_for(file_);
            save_run(lap, file_);
        }
    } catch (const Error& error) {
        notices_.complain(error.what());
    }
}

}  // namespace strafelab
