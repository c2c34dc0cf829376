#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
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

}  // namespace strafelab
