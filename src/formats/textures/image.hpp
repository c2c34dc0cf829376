#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace strafelab {

/// Red, green, blue and alpha, as stored.
using Texel = glm::u8vec4;

constexpr int image_side_limit = 4096;

struct Image {
    glm::ivec2 size{0};
    std::vector<Texel> texels;  ///< Row by row from the top.
    glm::ivec2 full_size{0};    ///< If this is a smaller mip: the size of the whole image.

    [[nodiscard]] Texel at(int x, int y) const { return texels[area_of({size.x * y + x, 1})]; }
    [[nodiscard]] Texel& at(int x, int y) { return texels[area_of({size.x * y + x, 1})]; }

    [[nodiscard]] static std::size_t area_of(glm::ivec2 sides) {
        return static_cast<std::size_t>(sides.x) * static_cast<std::size_t>(sides.y);
    }
};

/// From a TGA, JPEG or PNG file. None if it is anything else, broken, or past the limit.
[[nodiscard]] std::optional<Image> decode_image(std::string_view bytes);

/// The part that starts at column `left` and is `width` wide, stretched to `size`.
[[nodiscard]] Image stretched(const Image& image, glm::ivec2 size, int left, int width);

[[nodiscard]] inline Image stretched(const Image& image, glm::ivec2 size) {
    return stretched(image, size, 0, image.size.x);
}

/// Gives clear texels the mean colour of the others, so that filtering shows no fringe.
void fill_holes(Image& image);

}  // namespace strafelab
