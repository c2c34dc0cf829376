#pragma once

#include "files/file.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace strafelab {

/// The .cfg files of `assets/presets`. The build writes this function.
[[nodiscard]] std::span<const EmbeddedFile> preset_files();

/// What a preset's file says of itself in its first two lines: `// FEEL` and `// Group: GROUP`.
struct PresetInfo {
    std::string_view name;
    std::string_view feel;
    std::string_view group;
};

/// By group and then by name, with `default` and its group first.
[[nodiscard]] std::span<const PresetInfo> built_in_presets();

[[nodiscard]] std::vector<std::string_view> preset_names();

[[nodiscard]] bool is_built_in_preset(std::string_view name);

}  // namespace strafelab
