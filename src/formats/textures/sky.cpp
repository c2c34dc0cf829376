#include "formats/textures/sky.hpp"

#include <algorithm>
#include <span>

namespace strafelab {
namespace {

Material cloud_layer(Image image, Blend blend, const Drift& drift) {
    return {
        .image = std::make_shared<const Image>(std::move(image)), .blend = blend, .drift = drift};
}

std::vector<Image> box_sides(const std::vector<std::string>& files, ImageDecoder& decoder) {
    std::vector<Image> box;
    int side = 1;
    for (const std::string& file : files) {
        std::optional<Image> image = decoder.image_in(file);
        if (!image) {
            return {};
        }
        side = std::clamp(image->size.x, side, 1024);
        box.push_back(std::move(*image));
    }
    for (Image& image : box) {
        // A Source sky's side may be only its upper half, whose last row goes on downward.
        for (; image.full_size.x > image.full_size.y && image.size.y < image.size.x;
             ++image.size.y) {
            const std::vector<Texel> row(image.texels.end() - image.size.x, image.texels.end());
            image.texels.insert(image.texels.end(), row.begin(), row.end());
        }
        image = stretched(image, glm::ivec2{side});
    }
    return box;
}

/// The image's right half is the far layer, and its left half the near one.
std::vector<Material> quake_clouds(const Paletted& paletted, Palette palette) {
    palette.front().a = 0;
    const Image both = coloured(paletted, palette);
    const glm::ivec2 half{both.size.x / 2, both.size.y};
    Image near_clouds = stretched(both, half, 0, half.x);
    fill_holes(near_clouds);
    return {cloud_layer(stretched(both, half, half.x, half.x), opaque_blend,
                        {glm::vec2{3.0F}, glm::vec2{0.06F}}),
            cloud_layer(std::move(near_clouds), alpha_blend, {glm::vec2{3.0F}, glm::vec2{0.12F}})};
}

}  // namespace

Sky sky_of(const TextureSource& source, const TextureFiles& files, ImageDecoder& decoder) {
    Sky sky{.box = box_sides(source.sky_box, decoder)};
    if (!sky.box.empty()) {
        return sky;
    }
    if (const std::optional<Paletted> paletted = read_paletted(source.record, source.packing);
        paletted && !paletted->palette && paletted->size.x > 1) {
        sky.clouds = quake_clouds(*paletted, decoder.palette_for(*paletted, Packing::quake));
    }
    for (const Stage& stage :
         source.shader ? std::span{source.shader->stages} : std::span<const Stage>{}) {
        // A shader counts its clouds' size in smaller steps than Quake does.
        const Drift drift{stage.drift.scale * 0.45F, stage.drift.speed};
        if (std::optional<Image> image =
                decoder.image_in(sky.clouds.size() < 2 ? files.image_named(stage.image) : "")) {
            sky.clouds.push_back(cloud_layer(std::move(*image), stage.blend, drift));
        }
    }
    return sky;
}

}  // namespace strafelab
