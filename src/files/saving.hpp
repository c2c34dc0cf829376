#pragma once

// Writing files so that none is lost.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace strafelab {

// Added to the name of a file that is replaced, and of one that could not be read in full.
constexpr std::string_view backup_suffix = ".bak";
constexpr std::string_view unreadable_suffix = ".unreadable";

/// Saves under a name that the user chose. Other contents that were there are kept, with `suffix`
/// added to the name, which is returned. Throws `Error`, as for a read-only file, and then has
/// changed nothing.
std::optional<std::filesystem::path> save_file(const std::filesystem::path& file,
                                               std::string_view bytes,
                                               std::string_view suffix = backup_suffix);

/// Such as "; the old file is kept as a.csv.bak", or nothing.
[[nodiscard]] std::string kept_note(const std::optional<std::filesystem::path>& kept);

/// The same for a file of the program's own, whose old contents are not wanted.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Adds to a file, unless it is no longer `size` bytes long, and returns whether it did. Throws
/// `Error`, and then has changed nothing.
[[nodiscard]] bool extend_file(const std::filesystem::path& file, std::uintmax_t size,
                               std::string_view bytes);

/// Throws `Error` now if saving would later, or would replace a file of another kind than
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
