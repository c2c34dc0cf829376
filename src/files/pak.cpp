// Quake's .pak archives.

#include "base/byte_reader.hpp"
#include "files/archive_formats.hpp"
#include "files/failure.hpp"

#include <algorithm>

namespace strafelab {
namespace {

std::uint32_t u32_at(std::string_view bytes, std::size_t at) {
    return ByteReader{bytes}.u32(static_cast<std::int64_t>(at));
}

[[noreturn]] void fail_past_end(const ArchiveBytes& archive, const std::string& what) {
    fail_on(archive.name, "is cut short: " + what + " lies past its end");
}

std::string piece_of(const ArchiveBytes& archive, std::uint64_t offset, std::uint64_t length,
                     const std::string& what) {
    std::string bytes;
    if (offset + length <= archive.size) {
        bytes = archive.piece(offset, static_cast<std::size_t>(length));
    }
    if (bytes.size() != length) {
        fail_past_end(archive, what);
    }
    return bytes;
}

/// Refuses entries that overlap, with which a small archive could unpack to an endless amount.
void require_apart(const ArchiveBytes& archive, std::vector<ArchiveEntry>& entries) {
    std::ranges::stable_sort(entries, {}, &ArchiveEntry::offset);
    const ArchiveEntry* previous = nullptr;
    for (const ArchiveEntry& entry : entries) {
        if (entry.size == 0) {
            continue;
        }
        if (entry.offset + entry.size > archive.size) {
            fail_past_end(archive, in_quotes(entry.name));
        }
        if (previous != nullptr && previous->offset + previous->size > entry.offset) {
            fail_on(archive.name, in_quotes(previous->name) + " overlaps " + in_quotes(entry.name));
        }
        previous = &entry;
    }
}

}  // namespace

std::vector<ArchiveEntry> read_pak_directory(const ArchiveBytes& archive) {
    constexpr std::size_t record_size = 64;
    const std::string header = piece_of(archive, 0, 12, "its header");
    require_small_directory(archive, u32_at(header, 8));
    const std::string records =
        piece_of(archive, u32_at(header, 4), u32_at(header, 8), "its directory");
    if (records.size() % record_size != 0) {
        fail_on(archive.name, "its directory is not a whole number of entries");
    }
    std::vector<ArchiveEntry> entries;
    for (std::size_t at = 0; at < records.size(); at += record_size) {
        const std::string name = records.substr(at, 56);
        entries.push_back({.name = name.substr(0, name.find('\0')),
                           .offset = u32_at(records, at + 56),
                           .packed_size = u32_at(records, at + 60),
                           .size = u32_at(records, at + 60)});
    }
    require_apart(archive, entries);
    return entries;
}

std::string read_pak_entry(const ArchiveBytes& archive, const ArchiveEntry& entry) {
    return piece_of(archive, entry.offset, entry.size, in_quotes(entry.name));
}

}  // namespace strafelab
