#include "lab/best_times.hpp"

#include "base/text.hpp"
#include "lab/laps.hpp"
#include "run/directives.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace strafelab {
namespace {

std::optional<BestTime> best_time_in(const std::filesystem::path& file) {
    try {
        const Run lap = read_lap(file);
        Tuning tuning = tuning_of("default");
        for (const Directive& directive : lap.directives) {
            if (opens_with_cvars(directive)) {
                apply_to_cvars(directive, tuning);
            }
        }
        return BestTime{file, lap.map, lap.map_hash, tuning, lap.lap_time.value_or(0.0)};
    } catch (const Error&) {
        return std::nullopt;  // Its own map will say what is wrong with it.
    }
}

}  // namespace

std::vector<BestTime> BestTimes::list(const Profile& profile, const Tuner& tuner,
                                      const OpenMap& map) {
    std::vector<BestTime> times;
    std::error_code ignored;
    for (const std::filesystem::path& file : profile.best_runs()) {
        const std::optional<BestTime>& read =
            read_[file].of(std::filesystem::last_write_time(file, ignored),
                           [&file] { return best_time_in(file); });
        if (!read) {
            continue;
        }
        BestTime& time = times.emplace_back(*read);
        const bool is_same = map.level().has_hash(time.map_hash);
        time.is_of_open_map = is_same || time.map_file == map.file() ||
                              std::filesystem::equivalent(time.map_file.value_or(""),
                                                          map.file().value_or(""), ignored);
        time.map_name = one_line(time.map_file.value_or("demo").filename().string()) +
                        (time.is_of_open_map && !is_same ? ", before an edit" : "");
        time.tuning_name = tuner.title_of(time.tuning);
    }
    std::ranges::sort(times, {}, [](const BestTime& time) {
        return std::tuple{!time.is_of_open_map, time.map_name, time.seconds};
    });
    // A time that 1.0 or 1.1 saved keeps its own file when it is beaten. Only the faster is listed.
    std::set<std::string> tunings;
    std::erase_if(times, [&](const BestTime& time) {
        return map.level().has_hash(time.map_hash) &&
               !tunings.insert(movement_hash(time.tuning)).second;
    });
    return times;
}

}  // namespace strafelab
