#include "lab/records.hpp"

#include "lab/replay.hpp"
#include "text/text.hpp"

#include <fmt/core.h>

#include <cmath>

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
    file_ = profile_.best_run(level.hash, tuning);
    best_time_.reset();
    best_ghost_.reset();
    std::error_code ignored;
    try {
        if (std::filesystem::exists(file_, ignored)) {
            load(read_run(file_), level);
        }
    } catch (const Error& error) {
        const std::optional<std::filesystem::path> kept = keep_aside(file_);
        notices_.complain(fmt::format("{}{}", error.what(),
                                      kept ? "; kept as " + kept->filename().string() : ""));
        file_ = kept ? file_ : std::filesystem::path{};
    }
}

void Records::load(Run run, const Level& level) {
    const Replay replay{std::move(run), level};
    if (!replay.lap()) {
        throw Error(one_line(file_.string()) + ": this best time does not finish the course");
    }
    best_time_ = replay.lap()->time;
    best_ghost_ = Ghost{replay.track(), replay.lap()->began};
}

void Records::submit(const Run& lap, double time, const Level& level) {
    if (best_time_ && time >= *best_time_) {
        notices_.tell(fmt::format("Finished in {}, {} off your best", clock_text(time),
                                  clock_text(time - *best_time_)));
        return;
    }
    notices_.tell(fmt::format("Finished in {}: a new best", clock_text(time)));
    try {
        load(lap, level);
        if (!file_.empty()) {
            make_folder_for(file_);
            save_run(lap, file_);
        }
    } catch (const Error& error) {
        notices_.complain(error.what());
    }
}

}  // namespace strafelab
