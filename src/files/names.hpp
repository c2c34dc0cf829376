#pragma once

// The names by which maps and archives refer to files.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace strafelab {

/// With `/` for either slash, and without `.` or `..`. None if it could lead out of the folder that
/// it is looked up in, on any system.
[[nodiscard]] std::optional<std::string> inner_name(std::string_view name);

/// Whether `name` is directly in `folder`. Both are inner names.
[[nodiscard]] bool is_directly_in(std::string_view name, std::string_view folder);

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);

}  // namespace strafelab
