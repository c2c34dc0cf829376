#pragma once

// Writing files so that none is lost.

#include <filesystem>
#include <optional>
#include <string_view>

namespace strafelab {

/// Replaces a file in one step, so that a failure leaves the old one whole. Throws `Error`.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Throws `Error` now if `write_file` would later, or would replace a file of another kind than
/// `extension`, as a forgotten argument does. It changes nothing.
void require_writable(const std::filesystem::path& file, std::string_view extension);

/// Whether the name is taken, if only by a broken link.
[[nodiscard]] bool is_there(const std::filesystem::path& file);

/// `stem` + `tail`, with a number between them if that name is taken.
[[nodiscard]] std::filesystem::path unused_name(const std::filesystem::path& stem,
                                                std::string_view tail);

/// Renames a file so that nothing will overwrite it. Returns the new name, or none on failure.
std::optional<std::filesystem::path> keep_aside(const std::filesystem::path& file);

void make_folder_for(const std::filesystem::path& file);

}  // namespace strafelab
