#pragma once

// The bytes of .pak and zip archives.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace strafelab {

/// The most that all the files of one archive may unpack to.
constexpr std::uint64_t archive_limit_gib = 4;
constexpr std::uint64_t directory_limit_mib = 16;

/// An archive that is read a piece at a time.
struct ArchiveBytes {
    std::filesystem::path name;
    std::uint64_t size = 0;
    std::function<std::string(std::uint64_t offset, std::size_t length)> piece;
};

struct ArchiveEntry {
    enum class Packing : std::uint8_t { pak, stored, deflated, encrypted, unknown };

    std::string name;
    Packing packing = Packing::pak;
    std::uint64_t offset = 0;
    std::uint64_t room = 0;  ///< From there to whatever comes next.
    std::uint32_t packed_size = 0;
    std::uint32_t size = 0;
    std::uint32_t checksum = 0;
};

// These throw `Error`.

/// In the order of their places in the file. Each lies inside it, and clear of the others.
[[nodiscard]] std::vector<ArchiveEntry> read_directory(const ArchiveBytes& archive);
[[nodiscard]] std::string read_entry(const ArchiveBytes& archive, const ArchiveEntry& entry);

}  // namespace strafelab
