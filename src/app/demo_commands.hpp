#pragma once

// What `convert` and `verify` do with a game's demo. Each returns the exit status.

#include "app/options.hpp"

#include <nlohmann/json_fwd.hpp>

namespace strafelab {

int convert_demo(const std::filesystem::path& file, const Options& options);

/// Adds the report to the list, and prints it as text unless JSON was asked for.
int verify_demo(const std::filesystem::path& file, const Options& options,
                nlohmann::ordered_json& reports);

}  // namespace strafelab
