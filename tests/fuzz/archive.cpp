// Any bytes are refused with an `Error`, or give an archive whose files are as long as it says.

#include "files/archive.hpp"

#include "files/compression.hpp"

#include <strafelab/error.hpp>

#include <cstdlib>
#include <tuple>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) try {
    using namespace strafelab;
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    const std::string all{bytes, size};
    if (!all.starts_with('P')) {  // As LZMA, an archive's first byte asks for slow, large tables.
        std::ignore = unpack_lzma(all, 4096, "fuzz");
    }
    if (file_type("fuzz", all) == FileType::bzip2) {
        std::ignore = unpack_bzip2(all, 1, "fuzz");
    }

    const Archive archive{"fuzz.pk3", all};
    for (const std::string& name : archive.maps()) {
        if (!archive.has(name) || name.starts_with('/') || name.starts_with("../")) {
            std::abort();
        }
    }
    const bool is_pak = all.starts_with("PACK");
    const ArchiveBytes pieces{"fuzz.pk3", size, [&all](std::uint64_t offset, std::size_t length) {
                                  return all.substr(offset, length);
                              }};
    for (const ArchiveEntry& entry : (is_pak ? read_pak_directory : read_zip_directory)(pieces)) {
        if (entry.size <= mebibyte &&
            (is_pak ? read_pak_entry : read_zip_entry)(pieces, entry).size() != entry.size) {
            std::abort();
        }
    }
    return 0;
} catch (const strafelab::Error&) {
    return 0;
}
