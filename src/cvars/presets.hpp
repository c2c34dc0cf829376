#pragma once

#include "files/file.hpp"

#include <strafelab/config.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace strafelab {

/// The .cfg files of `assets/presets`. The build writes this function.
[[nodiscard]] std::span<const EmbeddedFile> preset_files();

/// By group and then by name, with `default` and its group first.
[[nodiscard]] std::span<const PresetInfo> built_in_presets();

[[nodiscard]] std::vector<std::string_view> preset_names();

[[nodiscard]] bool is_built_in_preset(std::string_view name);

}  // namespace strafelab
