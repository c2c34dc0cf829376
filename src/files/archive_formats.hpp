#pragma once

// The two archive formats: Quake's .pak, and zip, which a .pk3 is.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace strafelab {

constexpr std::uint64_t directory_limit_mib = 16;

/// An archive that is read a piece at a time.
struct ArchiveBytes {
    std::filesystem::path name;
    std::uint64_t size = 0;
    /// `offset` is at most `size`. The piece is shorter than `length` where the archive ends.
    std::function<std::string(std::uint64_t offset, std::size_t length)> piece;
};

struct ArchiveEntry {
    std::string name;
    std::uint64_t offset = 0;  ///< In a .pak, of its bytes; in a zip, of its directory record.
    std::uint64_t packed_size = 0;
    std::uint64_t size = 0;
};

// These throw `Error`. The caller bounds an entry's size before reading it.

/// The file is not held open, so that a compiler can replace it.
[[nodiscard]] ArchiveBytes archive_on_disk(const std::filesystem::path& file);

[[nodiscard]] std::vector<ArchiveEntry> read_pak_directory(const ArchiveBytes& archive);
[[nodiscard]] std::string read_pak_entry(const ArchiveBytes& archive, const ArchiveEntry& entry);

[[nodiscard]] std::vector<ArchiveEntry> read_zip_directory(const ArchiveBytes& archive);
[[nodiscard]] std::string read_zip_entry(const ArchiveBytes& archive, const ArchiveEntry& entry);

void require_small_directory(const ArchiveBytes& archive, std::uint64_t length);

}  // namespace strafelab
