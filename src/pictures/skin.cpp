#include "pictures/skin.hpp"

#include "base/text.hpp"
#include "pictures/finding.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace strafelab {
namespace {

constexpr std::size_t picture_limit_mib = 65;
constexpr std::size_t skin_limit_mib = 512;
constexpr std::size_t first_glowing_index = 224;

/// A muted colour of its own for each name, so that surfaces can still be told apart.
glm::vec3 plain_colour(std::string_view name) {
    std::uint32_t mixed = 0;
    for (const char letter : name) {
        mixed = (mixed + static_cast<std::uint8_t>(letter)) * 0x9E3779B1U;
    }
    const glm::vec4 dice =
        glm::vec4{mixed >> 24U, mixed >> 16U & 255U, mixed >> 8U & 255U, mixed & 255U} / 255.0F;
    return 0.36F + 0.14F * dice.x + 0.08F * glm::vec3{dice.y, dice.z, dice.w};
}

/// Leaves the alpha below half in the holes, and there only.
void cut_holes(Image& image, Holes holes) {
    for (Texel& texel : image.texels) {
        if (holes == Holes::from_half) {
            texel.a = static_cast<std::uint8_t>(255 - texel.a);
        } else if (holes == Holes::at_zero && texel.a != 0) {
            texel.a = 255;
        }
    }
    fill_holes(image);
}

void add_glow(Image& image, const Image& glow) {
    const Image fitted = stretched(glow, image.size);
    for (std::size_t index = 0; index < image.texels.size(); ++index) {
        const glm::ivec3 added{fitted.texels[index]};
        Texel& texel = image.texels[index];
        texel = {glm::min(glm::ivec3{texel} + added, 255),
                 255 - std::max({added.r, added.g, added.b})};
    }
}

class SkinMaker {
public:
    SkinMaker(const Level& level, const Files& files) : level_(level), files_(files) {}

    Skin make() {
        const std::vector<Finding> findings = find_textures(level_, files_);
        for (std::size_t index = 0; index < findings.size(); ++index) {
            const TextureName& texture = level_.looks.textures[index];
            skin_.materials.push_back(material_of(texture, findings[index]));
            skin_.has_look = skin_.has_look || skin_.materials.back().image || texture.colour;
        }
        add_lightmaps();
        skin_.has_look = skin_.has_look || level_.looks.is_lit;
        note_missing();
        skin_.faults = std::move(files_.faults);
        return std::move(skin_);
    }

private:
    Material material_of(const TextureName& texture, const Finding& finding) {
        Material material{.is_lab = is_lab_texture(texture)};
        if (finding.is_drawn && finding.is_sky) {
            add_sky(finding);
        }
        if (finding.shader) {
            follow_script(material, *finding.shader, finding.stage);
        }
        std::optional<Image> image = finding.is_drawn && !finding.is_sky && !material.is_unseen
                                         ? image_for(material, texture, finding)
                                         : std::nullopt;
        if (finding.is_missing ||
            (finding.is_drawn && !finding.is_sky && !material.is_unseen && !image)) {
            missing_.push_back(texture.name);
        }
        if (!image) {
            material.colour = texture.colour.value_or(plain_colour(texture.name));
            return material;
        }
        material.size = texture.size.x > 0 && texture.size.y > 0 ? texture.size : image->size;
        material.image = std::make_shared<const Image>(std::move(*image));
        return material;
    }

    static void follow_script(Material& material, const Shader& shader, const Stage& stage) {
        material.is_unseen = shader.stages.empty();
        material.is_two_sided = shader.is_two_sided;
        material.is_lit = std::ranges::any_of(shader.stages, &Stage::is_lit);
        material.drift = stage.drift;
        material.clamps = stage.clamps;
        if (!shader.stages.empty() && shader.stages.front().holes == Holes::none) {
            material.blend = shader.stages.front().blend;
        }
    }

    std::optional<Image> image_for(Material& material, const TextureName& texture,
                                   const Finding& finding) {
        const bool is_fence = texture.name.starts_with('{');
        if (!finding.record.empty()) {
            return image_of_record(material, finding, is_fence);
        }
        std::optional<Image> image = image_in(finding.file);
        // Holes in a later stage show the stages under it, and not what is behind the surface.
        const bool is_backed = finding.shader &&
                               finding.shader->stages.front().holes == Holes::none &&
                               material.blend == opaque_blend;
        if (image && (is_fence || (finding.stage.holes != Holes::none && !is_backed))) {
            material.alpha = Material::Alpha::holes;
            cut_holes(*image, finding.stage.holes);
        } else if (image && is_backed) {
            add_glowing_stage(material, *image, *finding.shader, finding.stage);
        }
        return image;
    }

    void add_glowing_stage(Material& material, Image& image, const Shader& shader,
                           const Stage& shown) {
        const auto stage = std::ranges::find_if(shader.stages, [&shown](const Stage& other) {
            return other.blend == adding_blend && other.is_still && !other.is_mirrored &&
                   !other.is_lit && shown.blend != adding_blend;
        });
        if (stage == shader.stages.end()) {
            return;
        }
        if (const std::optional<Image> glow = image_in(files_.image_named(stage->picture))) {
            material.alpha = Material::Alpha::shade;
            add_glow(image, *glow);
        }
    }

    std::optional<Image> image_of_record(Material& material, const Finding& finding,
                                         bool is_fence) {
        const std::optional<Paletted> picture = read_paletted(finding.record, finding.packing);
        if (!picture || !has_room_for(picture->size)) {
            return std::nullopt;
        }
        Palette palette = palette_for(*picture, Packing::quake);
        const auto glows = [](char index) {
            return static_cast<std::uint8_t>(index) >= first_glowing_index;
        };
        if (is_fence) {
            material.alpha = Material::Alpha::holes;
            palette.back().a = 0;
        } else if (!picture->palette && std::ranges::any_of(picture->indices, glows)) {
            material.alpha = Material::Alpha::shade;
            for (Texel& colour : std::span{palette}.subspan(first_glowing_index)) {
                colour.a = 0;
            }
        }
        Image image = coloured(*picture, palette);
        if (is_fence) {
            fill_holes(image);
        }
        return image;
    }

    std::optional<Image> image_in(const std::string& file) {
        const std::string bytes = is_full() ? "" : files_.read(file, picture_limit_mib);
        if (bytes.empty()) {
            return std::nullopt;
        }
        std::optional<Image> image;
        if (!file.ends_with(".wal")) {
            image = decode_image(bytes);
        } else if (const std::optional<Paletted> picture = read_paletted(bytes, Packing::wal)) {
            image = coloured(*picture, palette_for(*picture, Packing::wal));
        }
        if (!image) {
            files_.faults.push_back(fmt::format("{}: is broken, or more than {} texels a side",
                                                file, image_side_limit));
            texels_ +=
                Image::area_of(glm::ivec2{image_side_limit}) / 16;  // Failing takes time too.
        }
        return image && has_room_for(image->size) ? std::move(image) : std::nullopt;
    }

    [[nodiscard]] bool is_full() const { return texels_ > (skin_limit_mib << 20U) / sizeof(Texel); }

    bool has_room_for(glm::ivec2 size) {
        texels_ += is_full() ? 0 : Image::area_of(size);
        return !is_full();
    }

    const Palette& palette_for(const Paletted& picture, Packing packing) {
        if (picture.palette) {
            return *picture.palette;
        }
        const auto [entry, is_new] = palettes_.try_emplace(packing);
        if (is_new) {
            const std::string path =
                packing == Packing::wal ? "pics/colormap.pcx" : "gfx/palette.lmp";
            const std::string name = path.substr(path.find('/') + 1);
            const std::optional<Palette> found =
                palette_ending(files_.read(files_.has(path) ? path : name, 1));
            entry->second = found.value_or(stand_in_palette(packing));
            if (!found) {
                skin_.notes.push_back(fmt::format("The colours are a stand-in: put the game's {} "
                                                  "in its folder, or {} beside the map",
                                                  path, name));
            }
        }
        return entry->second;
    }

    /// A level has one sky: the first that has pictures.
    void add_sky(const Finding& finding) {
        Sky& sky = skin_.sky;
        if (!sky.box.empty() || !sky.clouds.empty() || add_sky_box(finding.sky_box)) {
            return;
        }
        if (const std::optional<Paletted> picture = read_paletted(finding.record, finding.packing);
            picture && !picture->palette && picture->size.x > 1) {
            add_quake_clouds(*picture);
        }
        for (const Stage& stage :
             finding.shader ? std::span{finding.shader->stages} : std::span<const Stage>{}) {
            // A shader counts its clouds' size in smaller steps than Quake does.
            const Drift drift{stage.drift.scale * 0.45F, stage.drift.speed};
            if (std::optional<Image> image =
                    image_in(sky.clouds.size() < 2 ? files_.image_named(stage.picture) : "")) {
                add_clouds(std::move(*image), stage.blend, drift);
            }
        }
    }

    bool add_sky_box(const std::vector<std::string>& files) {
        std::vector<Image> box;
        int side = 1;
        for (const std::string& file : files) {
            std::optional<Image> image = image_in(file);
            if (!image) {
                return false;
            }
            side = std::clamp(image->size.x, side, 1024);
            box.push_back(std::move(*image));
        }
        for (const Image& image : box) {
            skin_.sky.box.push_back(stretched(image, glm::ivec2{side}));
        }
        return !box.empty();
    }

    void add_quake_clouds(const Paletted& picture) {
        Palette palette = palette_for(picture, Packing::quake);
        palette.front().a = 0;
        const Image both = coloured(picture, palette);
        const glm::ivec2 half{both.size.x / 2, both.size.y};
        Image near_clouds = stretched(both, half, 0, half.x);
        fill_holes(near_clouds);
        add_clouds(stretched(both, half, half.x, half.x), opaque_blend,
                   {glm::vec2{3.0F}, glm::vec2{0.06F}});
        add_clouds(std::move(near_clouds), alpha_blend, {glm::vec2{3.0F}, glm::vec2{0.12F}});
    }

    void add_clouds(Image image, Blend blend, const Drift& drift) {
        skin_.sky.clouds.push_back({.image = std::make_shared<const Image>(std::move(image)),
                                    .blend = blend,
                                    .drift = drift});
    }

    /// Quake III's light is stored at a quarter, and keeps its hue where it overflows.
    void add_lightmaps() {
        const std::string map = lowered(Files::Name{level_.source}.stem().string());
        for (std::size_t index = 0; index < level_.looks.lightmaps.size(); ++index) {
            if (level_.dialect != Dialect::quake3 ||
                !level_.looks.lightmaps[index].samples.empty()) {
                continue;
            }
            if (const std::optional<Image> image =
                    image_in(files_.image_named(fmt::format("maps/{}/lm_{:04}.tga", map, index)))) {
                Lightmap& lightmap = skin_.lightmaps[index] = {image->size, {}};
                for (const Texel texel : image->texels) {
                    const glm::ivec3 light = glm::ivec3{texel} * 2;
                    lightmap.samples.emplace_back(light * 255 /
                                                  std::max({255, light.r, light.g, light.b}));
                }
            }
        }
    }

    void note_missing() {
        constexpr std::size_t most_named = 12;
        if (is_full()) {
            files_.faults.push_back(
                fmt::format("{}: its pictures are past the limit of {} MiB in all",
                            one_line(level_.source), skin_limit_mib));
        }
        if (missing_.empty()) {
            return;
        }
        std::string note = fmt::format("{} texture{} missing", missing_.size(),
                                       missing_.size() == 1 ? " is" : "s are");
        for (std::size_t index = 0; index < std::min(missing_.size(), most_named); ++index) {
            note += (index == 0 ? ": " : ", ") + in_quotes(missing_[index]);
        }
        skin_.notes.push_back(note + (missing_.size() > most_named ? " and more" : ""));
    }

    const Level& level_;
    PictureFiles files_;
    Skin skin_;
    std::map<Packing, Palette> palettes_;
    std::vector<std::string> missing_;
    std::size_t texels_ = 0;
};

}  // namespace

Skin load_skin(const Level& level, const Files& files) {
    return SkinMaker{level, files}.make();
}

}  // namespace strafelab
