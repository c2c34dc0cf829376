#include "files/compression.hpp"

#include "files/failure.hpp"

#ifdef STRAFELAB_UNPACK

#include <bzlib.h>
#include <lzma.h>

#include <algorithm>
#include <array>
#include <memory>

namespace strafelab {

std::optional<std::string> unpack_lzma(std::string_view packed, std::size_t size,
                                       std::string_view /*source*/) {
    constexpr std::size_t properties_size = 5;
    if (packed.size() < properties_size) {
        return std::nullopt;
    }
    // Make the header of a .lzma file of unknown length. Its dictionary is as large as the output:
    // none needs to be larger, and the stream's own figure could ask for gigabytes.
    std::array<std::uint8_t, 13> header{};
    header.fill(0xFF);
    header[0] = static_cast<std::uint8_t>(packed[0]);
    for (std::size_t i = 0; i < 4; ++i) {
        header[1 + i] = static_cast<std::uint8_t>(size >> (8 * i));
    }

    lzma_stream stream{};
    const std::unique_ptr<lzma_stream, decltype(&lzma_end)> cleanup{&stream, lzma_end};
    if (lzma_alone_decoder(&stream, UINT64_MAX) != LZMA_OK) {
        return std::nullopt;
    }
    std::string bytes(size, '\0');
    stream.next_out = reinterpret_cast<std::uint8_t*>(bytes.data());
    stream.avail_out = size;
    stream.next_in = header.data();
    stream.avail_in = header.size();
    lzma_ret status = lzma_code(&stream, LZMA_RUN);
    stream.next_in = reinterpret_cast<const std::uint8_t*>(packed.data()) + properties_size;
    stream.avail_in = packed.size() - properties_size;
    while (status == LZMA_OK && stream.avail_out > 0) {
        status = lzma_code(&stream, LZMA_RUN);
    }
    return stream.avail_out == 0 ? std::optional{std::move(bytes)} : std::nullopt;
}

std::string unpack_bzip2(std::string_view packed, std::size_t limit_mib, std::string_view source) {
    std::string bytes;
    std::string chunk(std::size_t{1} << 16U, '\0');
    // Parallel compressors write several streams, one after another.
    do {
        bz_stream stream{};
        const std::unique_ptr<bz_stream, decltype(&BZ2_bzDecompressEnd)> cleanup{
            &stream, BZ2_bzDecompressEnd};
        int status = BZ2_bzDecompressInit(&stream, 0, 0);
        stream.next_in = const_cast<char*>(packed.data());  // It only reads them.
        stream.avail_in = static_cast<unsigned>(packed.size());
        while (status == BZ_OK && stream.avail_out == 0) {
            stream.next_out = chunk.data();
            stream.avail_out = static_cast<unsigned>(chunk.size());
            status = BZ2_bzDecompress(&stream);
            bytes.append(chunk, 0, chunk.size() - stream.avail_out);
            require_within_limit(source, bytes.size(), limit_mib);
        }
        if (status != BZ_STREAM_END) {
            fail_on(source, status == BZ_OK ? "is cut short" : "is a damaged bzip2 file");
        }
        packed.remove_prefix(packed.size() - stream.avail_in);
    } while (packed.starts_with("BZh"));
    return bytes;
}

}  // namespace strafelab

#else

namespace strafelab {

std::optional<std::string> unpack_lzma(std::string_view /*packed*/, std::size_t /*size*/,
                                       std::string_view source) {
    fail_to_unpack(source);
}

std::string unpack_bzip2(std::string_view /*packed*/, std::size_t /*limit_mib*/,
                         std::string_view source) {
    fail_to_unpack(source);
}

}  // namespace strafelab

#endif
