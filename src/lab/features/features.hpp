#pragma once

// Each feature is a class that derives from `Feature`, in a file of its own with its console
// commands. To add one, write that file and name the class in features.cpp.

#include "lab/lab.hpp"

namespace strafelab {

/// With the console's core commands too.
[[nodiscard]] const FeatureList& all_features();

/// The `IsCommand` of a lab with all features.
[[nodiscard]] bool is_lab_command(std::string_view name);

}  // namespace strafelab
