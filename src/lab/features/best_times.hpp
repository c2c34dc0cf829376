#pragma once

#include "lab/profile/tuner.hpp"
#include "lab/session/open_map.hpp"

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace strafelab {

struct BestTime {
    std::filesystem::path file;
    std::optional<std::filesystem::path> map_file;  ///< None for the demo level.
    std::string map_hash;
    Tuning tuning;
    double seconds = 0.0;
    LapCategory category{};
    std::string zones_hash{};  ///< The same for laps between the same zones.
    // As a person would call them.
    std::string map_name{};
    std::string tuning_name{};
    bool is_of_open_map = false;
};

/// Lists the saved best times. It reads a file again only when that has changed.
class BestTimes {
public:
    /// By map, the open one first, and then the fastest first. Files with no lap are passed over.
    [[nodiscard]] std::vector<BestTime> list(const Profile& profile, const Tuner& tuner,
                                             const OpenMap& map);

private:
    std::map<std::filesystem::path,
             Cached<std::filesystem::file_time_type, std::optional<BestTime>>>
        read_;
};

/// Throws `Error` unless the file is a run with a `lap-time`, and an origin in every row.
[[nodiscard]] Run read_lap(const std::filesystem::path& file);

/// The fastest of the laps in a category that take less than `seconds` and are still possible on
/// `map`, which may have changed since they were run. Files that hold no lap are passed over.
[[nodiscard]] std::optional<Run> fastest_possible_lap(std::span<const std::filesystem::path> files,
                                                      const OpenMap& map,
                                                      const LapCategory& category, double seconds);

}  // namespace strafelab
