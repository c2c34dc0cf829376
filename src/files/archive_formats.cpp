#include "files/archive_formats.hpp"

#include "files/compression.hpp"
#include "files/failure.hpp"

#include <algorithm>
#include <array>

namespace strafelab {
namespace {

using Packing = ArchiveEntry::Packing;

constexpr std::size_t zip_header_size = 30;

std::uint32_t u16_at(std::string_view bytes, std::size_t at) {
    return std::uint32_t{static_cast<unsigned char>(bytes[at])} |
           std::uint32_t{static_cast<unsigned char>(bytes[at + 1])} << 8U;
}

std::uint32_t u32_at(std::string_view bytes, std::size_t at) {
    return u16_at(bytes, at) | u16_at(bytes, at + 2) << 16U;
}

/// CRC-32, four bytes at a step.
std::uint32_t zip_checksum(std::string_view bytes) {
    static const auto tables = [] {
        std::array<std::array<std::uint32_t, 256>, 4> made{};
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t sum = byte;
            for (auto& table : made) {
                for (int bit = 0; bit < 8; ++bit) {
                    sum = sum >> 1U ^ (sum & 1U) * 0xEDB88320U;
                }
                table[byte] = sum;
            }
        }
        return made;
    }();
    std::uint32_t sum = ~0U;
    for (; bytes.size() >= 4; bytes.remove_prefix(4)) {
        sum ^= u32_at(bytes, 0);
        sum = tables[3][sum & 0xFFU] ^ tables[2][sum >> 8U & 0xFFU] ^
              tables[1][sum >> 16U & 0xFFU] ^ tables[0][sum >> 24U];
    }
    for (const char byte : bytes) {
        sum = tables[0][(sum ^ static_cast<unsigned char>(byte)) & 0xFFU] ^ sum >> 8U;
    }
    return ~sum;
}

std::string piece_of(const ArchiveBytes& archive, std::uint64_t offset, std::uint64_t length,
                     const std::string& what) {
    std::string bytes;
    if (offset + length <= archive.size) {
        bytes = archive.piece(offset, static_cast<std::size_t>(length));
    }
    if (bytes.size() != length) {
        fail_on(archive.name, "is cut short: " + what + " lies past its end");
    }
    return bytes;
}

std::string directory_bytes(const ArchiveBytes& archive, std::uint64_t offset,
                            std::uint64_t length) {
    if (length > directory_limit_mib << 20U) {
        fail_on(archive.name, "its directory is larger than the limit of " +
                                  std::to_string(directory_limit_mib) + " MiB");
    }
    return piece_of(archive, offset, length, "its directory");
}

std::vector<ArchiveEntry> pak_directory(const ArchiveBytes& archive) {
    constexpr std::size_t record_size = 64;
    const std::string header = piece_of(archive, 0, 12, "its header");
    const std::string records = directory_bytes(archive, u32_at(header, 4), u32_at(header, 8));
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
    return entries;
}

/// The record that ends a zip archive, but for a comment.
std::string zip_end(const ArchiveBytes& archive) {
    constexpr std::size_t record_size = 22;
    const std::uint64_t length = std::min<std::uint64_t>(archive.size, record_size + 0xFFFF);
    const std::string tail = piece_of(archive, archive.size - length, length, "its directory");
    const std::size_t at = tail.size() < record_size
                               ? std::string::npos
                               : tail.rfind("PK\5\6", tail.size() - record_size);
    if (at == std::string::npos) {
        fail_on(archive.name, "is cut short, or is no .pk3 or .pak archive: it has no directory");
    }
    return tail.substr(at, record_size);
}

Packing zip_packing(std::uint32_t flags, std::uint32_t method) {
    if ((flags & 1U) != 0) {
        return Packing::encrypted;
    }
    if (method == 0) {
        return Packing::stored;
    }
    return method == 8 ? Packing::deflated : Packing::unknown;
}

std::vector<ArchiveEntry> zip_directory(const ArchiveBytes& archive) {
    constexpr std::size_t record_size = 46;
    const auto small = [&archive](std::uint32_t number) {
        if (number == ~0U) {
            fail_on(archive.name, "is a Zip64 archive, which the games do not read either");
        }
        return number;
    };
    const std::string end = zip_end(archive);
    const std::string records =
        directory_bytes(archive, small(u32_at(end, 16)), small(u32_at(end, 12)));
    std::vector<ArchiveEntry> entries;
    std::string_view rest = records;
    for (std::uint32_t left = u16_at(end, 10); left > 0; --left) {
        const bool is_record = rest.size() >= record_size && rest.starts_with("PK\1\2");
        const std::size_t length =
            is_record ? record_size + u16_at(rest, 28) + u16_at(rest, 30) + u16_at(rest, 32) : 0;
        if (!is_record || length > rest.size()) {
            fail_on(archive.name,
                    "its directory is damaged at entry " + std::to_string(entries.size() + 1));
        }
        entries.push_back({.name = std::string{rest.substr(record_size, u16_at(rest, 28))},
                           .packing = zip_packing(u16_at(rest, 8), u16_at(rest, 10)),
                           .offset = small(u32_at(rest, 42)),
                           .packed_size = small(u32_at(rest, 20)),
                           .size = small(u32_at(rest, 24)),
                           .checksum = u32_at(rest, 16)});
        rest.remove_prefix(length);
    }
    return entries;
}

/// Entries that shared their bytes would let a small archive stand for endless work.
void share_out_room(const ArchiveBytes& archive, std::vector<ArchiveEntry>& entries) {
    std::stable_sort(entries.begin(), entries.end(),
                     [](const auto& a, const auto& b) { return a.offset < b.offset; });
    const ArchiveEntry* next = nullptr;
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        const std::uint64_t length = std::uint64_t{entry->packed_size} +
                                     (entry->packing == Packing::pak ? 0 : zip_header_size);
        if (length == 0) {
            continue;
        }
        if (entry->offset + length > archive.size) {
            fail_on(archive.name, "is cut short: " + in_quotes(entry->name) + " lies past its end");
        }
        entry->room = (next != nullptr ? next->offset : archive.size) - entry->offset;
        if (next != nullptr && length > entry->room) {
            fail_on(archive.name, in_quotes(entry->name) + " overlaps " + in_quotes(next->name));
        }
        next = &*entry;
    }
}

std::optional<std::string> unpacked_zip_entry(const ArchiveBytes& archive,
                                              const ArchiveEntry& entry) {
    constexpr std::uint64_t best_ratio = 1032;  // That deflate can reach.
    const std::string what = in_quotes(entry.name);
    const std::string header = piece_of(archive, entry.offset, zip_header_size, what);
    const std::uint64_t skipped = zip_header_size + u16_at(header, 26) + u16_at(header, 28);
    if (!header.starts_with("PK\3\4") || skipped + entry.packed_size > entry.room ||
        entry.size > entry.packed_size * best_ratio ||
        entry.packed_size > std::uint64_t{entry.size} * 2 + 1024) {
        return std::nullopt;
    }
    std::string packed = piece_of(archive, entry.offset + skipped, entry.packed_size, what);
    if (entry.packing == Packing::stored || entry.size == 0) {
        return entry.size == 0 ? std::string{} : std::move(packed);
    }
    return inflate(std::move(packed), entry.size, archive.name.string() + "/" + entry.name);
}

}  // namespace

std::vector<ArchiveEntry> read_directory(const ArchiveBytes& archive) {
    std::vector<ArchiveEntry> entries = archive.size >= 4 && archive.piece(0, 4) == "PACK"
                                            ? pak_directory(archive)
                                            : zip_directory(archive);
    share_out_room(archive, entries);
    std::uint64_t total = 0;
    for (const ArchiveEntry& entry : entries) {
        total += entry.size;
    }
    if (total > archive_limit_gib << 30U) {
        fail_on(archive.name,
                "unpacks to more than the limit of " + std::to_string(archive_limit_gib) + " GiB");
    }
    return entries;
}

std::string read_entry(const ArchiveBytes& archive, const ArchiveEntry& entry) {
    const std::string what = in_quotes(entry.name);
    if (entry.packing == Packing::pak) {
        return piece_of(archive, entry.offset, entry.size, what);
    }
    if (entry.packing == Packing::encrypted) {
        fail_on(archive.name, what + " needs a password");
    }
    if (entry.packing == Packing::unknown) {
        fail_on(archive.name, what + " is neither stored nor deflated");
    }
    std::optional<std::string> bytes = unpacked_zip_entry(archive, entry);
    if (!bytes || bytes->size() != entry.size || zip_checksum(*bytes) != entry.checksum) {
        fail_on(archive.name, what + " is damaged: it does not unpack to what the directory says");
    }
    return std::move(*bytes);
}

}  // namespace strafelab
