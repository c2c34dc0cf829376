#pragma once

#include "files/file.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

/// The .cfg files of `assets/presets`. The build writes this function.
[[nodiscard]] std::span<const EmbeddedFile> preset_files();

[[nodiscard]] std::vector<std::string_view> preset_names();

[[nodiscard]] bool is_built_in_preset(std::string_view name);

/// What the preset's file says of itself in its first line.
[[nodiscard]] std::string preset_summary(std::string_view name);

}  // namespace strafelab
