#include "pictures/image.hpp"

#include <glm/vec3.hpp>
#include <stb_image.h>

#include <cstdint>
#include <cstring>
#include <memory>

namespace strafelab {

std::optional<Image> decode_image(std::string_view bytes) {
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
