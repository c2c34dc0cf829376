#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace strafelab {

/// The text of a file, without a byte-order mark; UTF-16 is turned into UTF-8. Throws `Error` if
/// it cannot be read or is larger than `limit_mib`.
[[nodiscard]] std::string read_text_file(const std::filesystem::path& file, std::size_t limit_mib);

/// Replaces a file in one step, so that a failure leaves the old one whole. Throws `Error`.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Throws `Error` now if `write_file` would later, or would replace a file of another kind than
/// `extension`, as a forgotten argument does. It changes nothing.
void require_writable(const std::filesystem::path& file, std::string_view extension);

/// Identifies a text, whatever its line ends, as 16 hexadecimal digits.
[[nodiscard]] std::string text_hash(std::string_view text);

/// A file that the build put inside the program.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

}  // namespace strafelab
