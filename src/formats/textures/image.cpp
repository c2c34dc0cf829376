#include "formats/textures/image.hpp"

#include <glm/vec3.hpp>
#include <stb_image.h>
#include <webp/decode.h>

#include <cassert>
#include <cstdint>
#include <cstring>
#include <memory>

namespace strafelab {
namespace {

/// Whether this is a JPEG with a Huffman table of more than 256 codes, which stb_image before 2.28
/// writes past the end of its arrays.
bool has_overlong_table(std::string_view bytes) {
    const auto byte_at = [bytes](std::size_t at) -> std::size_t {
        return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0U;
    };
    const auto next_marker = [bytes](std::size_t from) {
        return bytes.find_first_not_of('\xFF', bytes.find('\xFF', from));
    };
    constexpr std::size_t huffman_tables = 0xC4;
    constexpr std::size_t first_restart = 0xD0;
    constexpr std::size_t start_of_image = 0xD8;
    constexpr std::size_t end_of_image = 0xD9;
    std::size_t at = next_marker(0);
    if (byte_at(0) != 0xFF || byte_at(at) != start_of_image) {
        return false;
    }
    while (at < bytes.size() && byte_at(at) != end_of_image) {
        const std::size_t marker = byte_at(at++);
        const bool is_bare = marker == 0 || (marker >= first_restart && marker <= start_of_image);
        const std::size_t end = is_bare ? at : at + 256 * byte_at(at) + byte_at(at + 1);
        for (std::size_t table = at + 2; marker == huffman_tables && table < end;) {
            std::size_t codes = 0;
            for (std::size_t length = 1; length <= 16; ++length) {
                codes += byte_at(table + length);
            }
            if (codes > 256) {
                return true;
            }
            table += 17 + codes;
        }
        at = next_marker(end);
    }
    return false;
}

std::optional<Image> decode_webp(std::string_view bytes) {
    const auto* const data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    Image image;
    if (WebPGetInfo(data, bytes.size(), &image.size.x, &image.size.y) == 0 ||
        std::max(image.size.x, image.size.y) > image_side_limit) {
        return std::nullopt;
    }
    image.texels.resize(Image::area_of(image.size));
    const bool is_whole = WebPDecodeRGBAInto(data, bytes.size(), &image.texels.front().r,
                                             image.texels.size() * sizeof(Texel),
                                             image.size.x * int{sizeof(Texel)}) != nullptr;
    return is_whole ? std::optional{std::move(image)} : std::nullopt;
}

}  // namespace

std::optional<Image> decode_image(std::string_view bytes) {
    if (bytes.starts_with("RIFF")) {
        return decode_webp(bytes);
    }
    if (has_overlong_table(bytes)) {
        return std::nullopt;
    }
    Image image;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(bytes.size()), &image.size.x, &image.size.y, nullptr,
                              4),
        stbi_image_free};
    if (!pixels || image.size.x < 1 || image.size.y < 1) {
        return std::nullopt;
    }
    image.texels.resize(Image::area_of(image.size));
    std::memcpy(&image.texels.front().r, pixels.get(), image.texels.size() * sizeof(Texel));
    return image;
}

Image stretched(const Image& image, glm::ivec2 size, int left, int width) {
    assert(image.texels.size() == Image::area_of(image.size));
    assert(left >= 0 && left + width <= image.size.x);
    Image result{size, {}};
    result.texels.reserve(Image::area_of(size));
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            result.texels.push_back(image.at(left + x * width / size.x, y * image.size.y / size.y));
        }
    }
    return result;
}

void fill_holes(Image& image) {
    glm::vec<4, std::uint64_t> sum{0};
    for (const Texel texel : image.texels) {
        if (texel.a != 0) {
            sum += decltype(sum){texel.r, texel.g, texel.b, 1};
        }
    }
    const Texel mean{sum.a == 0 ? sum : sum / sum.a};
    for (Texel& texel : image.texels) {
        if (texel.a == 0) {
            texel = {mean.r, mean.g, mean.b, 0};
        }
    }
}

}  // namespace strafelab
