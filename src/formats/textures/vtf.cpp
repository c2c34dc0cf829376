#include "formats/textures/vtf.hpp"

#include "base/byte_reader.hpp"

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <array>

namespace strafelab {
namespace {

constexpr int dxt1 = 13;
constexpr int dxt3 = 14;
constexpr int dxt5 = 15;

/// For a format of whole bytes, the channel of each; empty for any other.
std::string_view channels_of(int format) {
    constexpr std::array<std::string_view, 17> orders{
        "rgba", "abgr", "rgb", "bgr", "", "", "", "", "", "", "", "", "bgra", "", "", "", "bgrx"};
    return format >= 0 && format < std::ssize(orders) ? orders[static_cast<std::size_t>(format)]
                                                      : "";
}

std::int64_t bytes_of(int format, glm::ivec2 size) {
    const std::int64_t blocks = std::int64_t{(size.x + 3) / 4} * ((size.y + 3) / 4);
    return format >= dxt1 && format <= dxt5
               ? blocks * (format == dxt1 ? 8 : 16)
               : std::int64_t{size.x} * size.y * std::ssize(channels_of(format));
}

glm::uvec4 colour_of_565(std::uint32_t bits) {
    const glm::uvec3 parts{bits >> 11U, bits >> 5U & 63U, bits & 31U};
    return {parts.r << 3U | parts.r >> 2U, parts.g << 2U | parts.g >> 4U,
            parts.b << 3U | parts.b >> 2U, 255U};
}

std::uint32_t dxt5_alpha(const ByteReader& block, unsigned texel) {
    const std::uint32_t first = block.u8(0);
    const std::uint32_t last = block.u8(1);
    const std::uint32_t code = block.u16(2 + 3 * texel / 8) >> (3 * texel % 8) & 7U;
    const std::uint32_t steps = first > last ? 7 : 5;
    if (code < 2 || code > steps) {
        return code == 0 ? first : (code == 1 ? last : (code == 7 ? 255 : 0));
    }
    return (first * (steps + 1 - code) + last * (code - 1)) / steps;
}

/// One S3TC block of 4 by 4 texels.
void decode_block(const ByteReader& block, int format, glm::ivec2 corner, Image& image) {
    const std::int64_t colours = format == dxt1 ? 0 : 8;
    const glm::uvec4 a = colour_of_565(block.u16(colours));
    const glm::uvec4 b = colour_of_565(block.u16(colours + 2));
    const bool has_four = format != dxt1 || block.u16(0) > block.u16(2);
    const std::array palette{a, b, has_four ? (2U * a + b) / 3U : (a + b) / 2U,
                             has_four ? (a + 2U * b) / 3U : glm::uvec4{0U}};
    const std::uint32_t codes = block.u32(colours + 4);
    for (unsigned texel = 0; texel < 16; ++texel) {
        glm::uvec4 colour = palette[codes >> (2 * texel) & 3U];
        if (format == dxt3) {
            colour.a = 17U * (block.u8(texel / 2) >> (4 * (texel % 2)) & 15U);
        } else if (format == dxt5) {
            colour.a = dxt5_alpha(block, texel);
        }
        const glm::ivec2 place = corner + glm::ivec2{texel % 4, texel / 4};
        if (place.x < image.size.x && place.y < image.size.y) {
            image.at(place.x, place.y) = colour;
        }
    }
}

Image decode_pixels(std::string_view bytes, int format, glm::ivec2 size) {
    Image image{size, std::vector<Texel>(Image::area_of(size), Texel{255})};
    if (const std::string_view channels = channels_of(format); !channels.empty()) {
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            const std::size_t channel =
                std::string_view{"rgba"}.find(channels[at % channels.size()]);
            if (channel != std::string_view::npos) {
                image.texels[at / channels.size()][static_cast<int>(channel)] =
                    static_cast<std::uint8_t>(bytes[at]);
            }
        }
        return image;
    }
    for (int y = 0; y < size.y; y += 4) {
        for (int x = 0; x < size.x; x += 4) {
            decode_block(ByteReader{bytes}, format, {x, y}, image);
            bytes.remove_prefix(format == dxt1 ? 8 : 16);
        }
    }
    return image;
}

/// Where the smallest mip begins; negative if the file does not say.
std::int64_t pixels_offset(const ByteReader& file) {
    constexpr std::uint32_t pixels_tag = 0x30;
    constexpr std::uint32_t most_resources = 32;
    if (file.u32(8) < 3) {
        const glm::ivec2 thumbnail{file.u8(61), file.u8(62)};
        return file.u32(12) + (file.i32(57) == -1 ? 0 : bytes_of(dxt1, thumbnail));
    }
    for (std::int64_t i = 0; i < std::min(file.u32(68), most_resources); ++i) {
        if (file.u8(80 + 8 * i) == pixels_tag) {
            return file.u32(84 + 8 * i);
        }
    }
    return -1;
}

}  // namespace

bool is_cube_map(std::string_view vtf) {
    constexpr std::uint32_t cube_map_flag = 0x4000;
    return vtf.size() >= 24 && (ByteReader{vtf}.u32(20) & cube_map_flag) != 0;
}

std::optional<Image> decode_vtf(std::string_view bytes) try {
    constexpr int largest_side = 1024;
    const ByteReader file{bytes};
    const glm::ivec2 whole{file.u16(16), file.u16(18)};
    const int format = file.i32(52);
    std::int64_t at = pixels_offset(file);
    if (file.u32(0) != 0x465456 || file.u32(4) != 7 || is_cube_map(bytes) ||
        bytes_of(format, whole) == 0 || std::max(whole.x, whole.y) > image_side_limit || at < 0) {
        return std::nullopt;
    }
    // The mips run from the smallest to the largest, and each holds all the frames.
    const auto size_of_mip = [whole](int mip) { return glm::max(whole >> std::min(mip, 16), 1); };
    int mip = std::max(static_cast<int>(file.u8(56)), 1) - 1;
    for (; mip > 0 && glm::all(glm::lessThanEqual(size_of_mip(mip - 1), glm::ivec2{largest_side}));
         --mip) {
        at += bytes_of(format, size_of_mip(mip)) * std::max(file.u16(24), 1U);
    }
    const glm::ivec2 size = size_of_mip(mip);
    Image image = decode_pixels(file.piece(at, bytes_of(format, size)), format, size);
    image.full_size = whole;
    return image;
} catch (const Error&) {
    return std::nullopt;
}

}  // namespace strafelab
