#pragma once

#include "lab/open_map.hpp"
#include "lab/tuner.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace strafelab {

struct BestTime {
    std::filesystem::path file;
    std::optional<std::filesystem::path> map_file;  ///< None for the demo level.
    std::string map_hash;
    Tuning tuning;
    double seconds = 0.0;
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

}  // namespace strafelab
