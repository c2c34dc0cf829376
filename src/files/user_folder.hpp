#pragma once

#include <filesystem>

namespace strafelab {

/// The user's config folder: `strafelab` in XDG_CONFIG_HOME, Windows' APPDATA or ~/.config.
/// A variable that holds a relative path is ignored.
[[nodiscard]] std::filesystem::path default_profile_folder();

}  // namespace strafelab
