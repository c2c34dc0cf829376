#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace strafelab {

/// What a list of runs shows of each.
struct RunSummary {
    std::optional<std::filesystem::path> map;
    std::string map_hash;
    double seconds = 0.0;
};

/// It needs no map, and plays nothing. Throws `Error`.
[[nodiscard]] RunSummary summary_of(const std::filesystem::path& run_file);

}  // namespace strafelab
