// Zip archives, through minizip.

#include "base/byte_reader.hpp"
#include "files/archive_formats.hpp"
#include "files/compression.hpp"
#include "files/failure.hpp"

#ifdef STRAFELAB_UNPACK

#include <unzip.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

namespace strafelab {
namespace {

/// Gives minizip an archive's bytes as a file. It reads a block ahead, because minizip asks for a
/// directory one byte at a time.
class ZipStream {
public:
    explicit ZipStream(const ArchiveBytes& archive) : archive_(archive) {}

    [[nodiscard]] zlib_filefunc64_def functions() {
        zlib_filefunc64_def table{};
        table.opaque = this;
        table.zopen64_file = [](void* self, auto /*name*/, auto /*mode*/) { return self; };
        table.zclose_file = [](void* /*self*/, void* /*file*/) { return 0; };
        table.zerror_file = [](void* self, void* /*file*/) { return of(self).was_short_ ? 1 : 0; };
        table.zread_file = [](void* self, void* /*file*/, void* out, auto length) {
            return static_cast<decltype(length)>(of(self).read(static_cast<char*>(out), length));
        };
        table.ztell64_file = [](void* self, void* /*file*/) -> ZPOS64_T { return of(self).at_; };
        table.zseek64_file = [](void* self, void* /*file*/, ZPOS64_T offset, int from) -> long {
            return of(self).seek(offset, from) ? 0 : -1;
        };
        return table;
    }

private:
    static ZipStream& of(void* self) { return *static_cast<ZipStream*>(self); }

    bool seek(std::uint64_t offset, int from) {
        offset += from == ZLIB_FILEFUNC_SEEK_END ? archive_.size : 0;
        offset += from == ZLIB_FILEFUNC_SEEK_CUR ? at_ : 0;
        at_ = std::min(offset, archive_.size);
        return offset <= archive_.size;
    }

    /// No exception may pass through minizip.
    std::size_t read(char* out, std::size_t length) noexcept try {
        constexpr std::size_t block_size = std::size_t{1} << 16U;
        if (at_ < block_start_ || at_ + length > block_start_ + block_.size()) {
            block_ = archive_.piece(at_, std::max(length, block_size));
            block_start_ = at_;
        }
        const std::size_t count =
            block_.copy(out, length, static_cast<std::size_t>(at_ - block_start_));
        at_ += count;
        was_short_ = count < length;
        return count;
    } catch (const std::exception&) {
        was_short_ = true;
        return 0;
    }

    const ArchiveBytes& archive_;
    std::uint64_t at_ = 0;
    std::uint64_t block_start_ = 0;
    std::string block_;
    bool was_short_ = false;  ///< Whether the last read returned fewer bytes than were asked for.
};

using ZipHandle = std::unique_ptr<void, decltype(&unzClose)>;

ZipHandle open_zip(const ArchiveBytes& archive, ZipStream& stream) {
    zlib_filefunc64_def functions = stream.functions();
    ZipHandle zip{unzOpen2_64("", &functions), unzClose};
    if (!zip) {
        fail_on(archive.name, "is cut short or damaged: it has no directory of its files");
    }
    return zip;
}

/// Newer Source maps pack their files with LZMA, which minizip does not open. None if it is
/// damaged.
std::optional<std::string> read_lzma_entry(const ArchiveBytes& archive, const ArchiveEntry& entry,
                                           std::uint64_t checksum) try {
    constexpr std::uint64_t best_ratio = 8192;
    const auto piece = [&archive](std::uint64_t offset, std::uint64_t length) {
        return archive.piece(std::min(offset, archive.size), static_cast<std::size_t>(length));
    };
    const std::uint64_t header_at = ByteReader{piece(entry.offset, 46)}.u32(42);
    const std::string header = piece(header_at, 30);
    // The data begins with a version and the length of the properties.
    const std::string packed =
        piece(header_at + 30 + ByteReader{header}.u16(26) + ByteReader{header}.u16(28),
              entry.packed_size);
    if (ByteReader{packed}.u16(2) != 5 || entry.size > entry.packed_size * best_ratio) {
        return std::nullopt;
    }
    std::optional<std::string> bytes = unpack_lzma(
        std::string_view{packed}.substr(4), static_cast<std::size_t>(entry.size), entry.name);
    const bool is_right = bytes && crc32(0, reinterpret_cast<const Bytef*>(bytes->data()),
                                         static_cast<unsigned>(bytes->size())) == checksum;
    return is_right ? std::move(bytes) : std::nullopt;
} catch (const Error&) {
    return std::nullopt;
}

}  // namespace

std::vector<ArchiveEntry> read_zip_directory(const ArchiveBytes& archive) {
    constexpr std::size_t record_size = 46;
    ZipStream stream{archive};
    const ZipHandle zip = open_zip(archive, stream);
    unz_global_info64 whole{};
    unzGetGlobalInfo64(zip.get(), &whole);

    std::vector<ArchiveEntry> entries;
    std::string name(std::size_t{1} << 16U, '\0');
    std::uint64_t directory_size = 0;
    std::uint64_t unclaimed = archive.size;
    while (entries.size() < whole.number_entry) {
        unz_file_info64 info{};
        if ((entries.empty() ? unzGoToFirstFile : unzGoToNextFile)(zip.get()) != UNZ_OK ||
            unzGetCurrentFileInfo64(zip.get(), &info, name.data(),
                                    static_cast<unsigned>(name.size()), nullptr, 0, nullptr,
                                    0) != UNZ_OK) {
            fail_on(archive.name,
                    "its directory is damaged at entry " + std::to_string(entries.size() + 1));
        }
        directory_size += record_size + info.size_filename + info.size_file_extra;
        require_small_directory(archive, directory_size);
        // Refuse entries that overlap, with which a small archive could unpack to an endless
        // amount.
        if (info.compressed_size > unclaimed) {
            fail_on(archive.name, "its files overlap, or lie past its end");
        }
        unclaimed -= info.compressed_size;
        entries.push_back({.name = name.substr(0, info.size_filename),
                           .offset = static_cast<std::uint64_t>(unzGetOffset64(zip.get())),
                           .packed_size = info.compressed_size,
                           .size = info.uncompressed_size});
    }
    return entries;
}

std::string read_zip_entry(const ArchiveBytes& archive, const ArchiveEntry& entry) {
    constexpr unsigned encrypted_flag = 1;
    constexpr std::uint64_t best_deflate_ratio = 1032;
    const auto require = [&](bool holds, const char* fault) {
        if (!holds) {
            fail_on(archive.name, in_quotes(entry.name) + fault);
        }
    };
    const char* const damaged = " is damaged: it does not unpack to what the directory says";

    ZipStream stream{archive};
    const ZipHandle zip = open_zip(archive, stream);
    unz_file_info64 info{};
    using Offset = decltype(unzGetOffset64(nullptr));  // minizip-ng's is signed.
    require(unzSetOffset64(zip.get(), static_cast<Offset>(entry.offset)) == UNZ_OK &&
                unzGetCurrentFileInfo64(zip.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) ==
                    UNZ_OK,
            damaged);
    require((info.flag & encrypted_flag) == 0, " needs a password");
    if (constexpr unsigned lzma_method = 14; info.compression_method == lzma_method) {
        std::optional<std::string> bytes = read_lzma_entry(archive, entry, info.crc);
        require(bytes.has_value(), damaged);
        return std::move(bytes).value_or("");
    }
    require(info.compression_method == 0 || info.compression_method == Z_DEFLATED,
            " is packed by a method other than deflate or LZMA");
    require(info.uncompressed_size == entry.size &&
                entry.size <= entry.packed_size * best_deflate_ratio &&
                unzOpenCurrentFile(zip.get()) == UNZ_OK,
            damaged);

    std::string bytes(static_cast<std::size_t>(entry.size), '\0');
    const int count =
        unzReadCurrentFile(zip.get(), bytes.data(), static_cast<unsigned>(bytes.size()));
    const bool has_right_checksum = unzCloseCurrentFile(zip.get()) == UNZ_OK;
    require(bytes.empty() || (count == std::ssize(bytes) && has_right_checksum), damaged);
    return bytes;
}

}  // namespace strafelab

#else

namespace strafelab {

std::vector<ArchiveEntry> read_zip_directory(const ArchiveBytes& archive) {
    fail_to_unpack(archive.name);
}

std::string read_zip_entry(const ArchiveBytes& archive, const ArchiveEntry& /*entry*/) {
    fail_to_unpack(archive.name);
}

}  // namespace strafelab

#endif
