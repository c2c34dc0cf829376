// stb's and the LZMA SDK's decoders are compiled into this file, under names that cannot clash with
// a program's own copies. Their macros keep it out of the unity build.

#include "files/compression.hpp"

#include "files/failure.hpp"

#ifdef STRAFELAB_UNPACK

#include <climits>
#include <cstdlib>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#include <stb_image.h>

// NOLINTBEGIN(readability-identifier-naming, bugprone-suspicious-include)
#define LzmaDec_Allocate strafelab_lzma_allocate
#define LzmaDec_AllocateProbs strafelab_lzma_allocate_probs
#define LzmaDec_DecodeToBuf strafelab_lzma_decode_to_buf
#define LzmaDec_DecodeToDic strafelab_lzma_decode_to_dic
#define LzmaDec_Free strafelab_lzma_free
#define LzmaDec_FreeProbs strafelab_lzma_free_probs
#define LzmaDec_Init strafelab_lzma_init
#define LzmaDec_InitDicAndState strafelab_lzma_init_dic_and_state
#define LzmaDecode strafelab_lzma_decode
#define LzmaProps_Decode strafelab_lzma_decode_props
#include <LzmaDec.c>
// NOLINTEND(readability-identifier-naming, bugprone-suspicious-include)

namespace strafelab {

std::optional<std::string> inflate(std::string packed, std::size_t size,
                                   std::string_view /*source*/) {
    packed.append(4, '\0');  // stb reads ahead.
    if (packed.size() > INT_MAX || size > INT_MAX) {
        return std::nullopt;
    }
    std::string bytes(size, '\0');
    const int made = stbi_zlib_decode_noheader_buffer(
        bytes.data(), static_cast<int>(size), packed.data(), static_cast<int>(packed.size()));
    return made == static_cast<int>(size) ? std::optional{std::move(bytes)} : std::nullopt;
}

std::optional<std::string> unpack_lzma(std::string_view packed, std::size_t size,
                                       std::string_view /*source*/) {
    if (packed.size() < LZMA_PROPS_SIZE) {
        return std::nullopt;
    }
    ISzAlloc heap{[](auto, std::size_t length) { return std::malloc(length); },
                  [](auto, void* block) { std::free(block); }};
    std::string bytes(size, '\0');
    const auto* const properties = reinterpret_cast<const Byte*>(packed.data());
    SizeT made = size;
    SizeT used = packed.size() - LZMA_PROPS_SIZE;
    ELzmaStatus status{};
    const SRes result =
        LzmaDecode(reinterpret_cast<Byte*>(bytes.data()), &made, properties + LZMA_PROPS_SIZE,
                   &used, properties, LZMA_PROPS_SIZE, LZMA_FINISH_ANY, &status, &heap);
    return result == SZ_OK && made == size ? std::optional{std::move(bytes)} : std::nullopt;
}

}  // namespace strafelab

#else

namespace strafelab {

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other build adds to it.
std::optional<std::string> inflate(std::string packed, std::size_t size, std::string_view source) {
    return unpack_lzma(packed, size, source);
}

std::optional<std::string> unpack_lzma(std::string_view /*packed*/, std::size_t /*size*/,
                                       std::string_view source) {
    fail_on(source, "is compressed, and strafelab was built without STRAFELAB_UNPACK");
}

}  // namespace strafelab

#endif
