#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace strafelab {

/// `Files::text` for a plain path.
[[nodiscard]] std::string read_text_file(const std::filesystem::path& file, std::size_t limit_mib);

/// Identifies a text, whatever its line ends, as 16 hexadecimal digits.
[[nodiscard]] std::string text_hash(std::string_view text);

/// A file that the build put inside the program.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

// The names by which maps and archives refer to files.

/// With `/` for either slash, and without `.` or `..`. None if it could lead out of the folder that
/// it is looked up in, on any system.
[[nodiscard]] std::optional<std::string> inner_name(std::string_view name);

/// Whether `name` is directly in `folder`. Both are inner names.
[[nodiscard]] bool is_directly_in(std::string_view name, std::string_view folder);

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);

}  // namespace strafelab
