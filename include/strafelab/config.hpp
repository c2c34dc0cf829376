#pragma once

#include <strafelab/error.hpp>
#include <strafelab/settings.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

// Each of these throws `Error` for bad input, and then leaves `settings` as it was.

/// A built-in preset, such as `default` or `quakeworld`. `strafelab --help` lists them.
[[nodiscard]] Settings preset(std::string_view name);

/// Sets one cvar from text, within its limits: `set_cvar(settings, "sv_friction", "6")`.
void set_cvar(Settings& settings, std::string_view name, std::string_view value);

/// Applies a .cfg file, such as one that the sandbox exported, and any that it names with `exec`.
/// Returns warnings: settings that the library does not know are skipped, and named there.
std::vector<std::string> load_config(Settings& settings, const std::filesystem::path& file);

}  // namespace strafelab
