#pragma once

// Writing files so that none is lost.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

// Added to the name of a file that is replaced, and of one that could not be read in full.
constexpr std::string_view backup_suffix = ".bak";
constexpr std::string_view unreadable_suffix = ".unreadable";

/// Saves under a name that the user chose. A file with other contents that was there is kept, with
/// `suffix` added to its name, and that name is returned. On failure, as for a read-only file, it
/// throws `Error` and changes nothing.
std::optional<std::filesystem::path> save_file(const std::filesystem::path& file,
                                               std::string_view bytes,
                                               std::string_view suffix = backup_suffix);

/// Such as "; the old file is kept as a.csv.bak", or nothing.
[[nodiscard]] std::string kept_note(const std::optional<std::filesystem::path>& kept);

/// The same for a file of the program's own, whose old contents are not wanted.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Appends to a file if it is still `size` bytes long, and returns whether it did. On failure it
/// throws `Error` and changes nothing.
[[nodiscard]] bool extend_file(const std::filesystem::path& file, std::uintmax_t size,
                               std::string_view bytes);

/// Throws `Error` now if saving would fail later, or would replace a file whose ending is not
/// `extension`, as happens when an argument is forgotten. It changes nothing.
void require_writable(const std::filesystem::path& file, std::string_view extension);

/// Whether the name is taken, if only by a broken link.
[[nodiscard]] bool is_there(const std::filesystem::path& file);

/// `stem` + `tail`, with a number between them if that name is taken.
[[nodiscard]] std::filesystem::path unused_name(const std::filesystem::path& stem,
                                                std::string_view tail);

/// Renames a file so that nothing will overwrite it. Returns the new name, or none on failure.
std::optional<std::filesystem::path> keep_aside(const std::filesystem::path& file);

/// The files in a folder that `save_file` and `keep_aside` have kept, the newest first.
[[nodiscard]] std::vector<std::filesystem::path> kept_files_in(const std::filesystem::path& folder);

/// The files in a folder that have that ending in any case, or else all of them; in order.
[[nodiscard]] std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                                          std::string_view extension = {});

/// Throws `Error`.
void move_file(const std::filesystem::path& from, const std::filesystem::path& to);

void make_folder_for(const std::filesystem::path& file);

/// The user's config folder: `strafelab` in XDG_CONFIG_HOME, Windows' APPDATA or ~/.config.
/// A variable that holds a relative path is ignored.
[[nodiscard]] std::filesystem::path default_profile_folder();

}  // namespace strafelab
