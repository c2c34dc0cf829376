#include "formats/textures/material_set.hpp"

#include "base/text.hpp"
#include "formats/textures/decoder.hpp"
#include "formats/textures/sky.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <tuple>

namespace strafelab {
namespace {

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

/// Unless the material asks for it, an image's alpha is no opacity: it may mask reflections.
void apply_source_alpha(Image& image, const SourceMaterial& source) {
    if (source.is_translucent) {
        return;
    }
    const float least = 255.0F * source.holes_below.value_or(0.0F);
    for (Texel& texel : image.texels) {
        texel.a = static_cast<float>(texel.a) < least ? 0 : 255;
    }
    if (source.holes_below) {
        fill_holes(image);
    }
}

void follow_source_material(Material& material, const SourceMaterial& source) {
    material.colour = source.colour;
    material.is_lit = !source.is_unlit;
    material.sets_opacity = source.is_translucent || source.holes_below.has_value();
    if (source.is_translucent) {
        material.blend = alpha_blend;
    } else if (source.holes_below) {
        material.alpha = Material::Alpha::holes;
    }
}

std::shared_ptr<const Image> shared_image(std::optional<Image> image) {
    return image ? std::make_shared<const Image>(std::move(*image)) : nullptr;
}

class MaterialLoader {
public:
    MaterialLoader(const RenderData& map, const Files& files) : map_(map), files_(map, files) {}

    MaterialSet make() {
        const std::vector<TextureSource> sources = find_textures(map_, files_);
        for (std::size_t index = 0; index < sources.size(); ++index) {
            const TextureName& texture = map_.textures[index];
            material_set_.materials.push_back(texture.material
                                                  ? mesh_material_of(texture, *texture.material)
                                                  : material_of(texture, sources[index]));
            // Without light, a compiled map's mean colours would show no shapes.
            material_set_.has_textures = material_set_.has_textures ||
                                         material_set_.materials.back().image ||
                                         (texture.material && texture.colour);
        }
        add_lightmaps();
        material_set_.has_textures = material_set_.has_textures || map_.is_lit;
        material_set_.notes = std::move(decoder_.notes);
        note_missing();
        material_set_.faults = std::move(files_.faults);
        return std::move(material_set_);
    }

private:
    Material material_of(const TextureName& texture, const TextureSource& source) {
        Material material{.is_lab = is_lab_texture(texture)};
        // A level has one sky: the first that has images.
        if (source.is_drawn && source.is_sky && material_set_.sky.box.empty() &&
            material_set_.sky.clouds.empty()) {
            material_set_.sky = sky_of(source, files_, decoder_);
        }
        if (source.shader) {
            follow_script(material, *source.shader, source.stage);
        }
        const bool needs_image = source.is_drawn && !source.is_sky && !material.is_unseen;
        if (needs_image) {
            material.image = source.material
                                 ? source_image_for(material, source.file, *source.material)
                                 : shared_image(image_for(material, texture, source));
        }
        const Image* const image = material.image.get();
        if (source.is_missing || (needs_image && image == nullptr)) {
            missing_.push_back(texture.name);
        }
        if (image == nullptr) {
            material.colour = texture.colour.value_or(plain_colour(texture.name));
            // With neither an image nor light, only the slope colours show a surface's shape.
            material.is_lab =
                material.is_lab || (source.is_drawn && !material.is_unseen && !map_.is_lit);
            return material;
        }
        material.size = texture.size.x > 0 && texture.size.y > 0
                            ? texture.size
                            : glm::max(image->size, image->full_size);
        return material;
    }

    /// A compiled map has a copy of a material for each cube map near it, all with one picture.
    std::shared_ptr<const Image> source_image_for(Material& material, const std::string& file,
                                                  const SourceMaterial& source) {
        const auto [entry, is_new] =
            source_images_.try_emplace({file, source.is_translucent, source.holes_below});
        if (std::optional<Image> image = is_new ? decoder_.image_in(file) : std::nullopt) {
            apply_source_alpha(*image, source);
            entry->second = shared_image(std::move(image));
        }
        if (entry->second) {
            follow_source_material(material, source);
        }
        return entry->second;
    }

    Material mesh_material_of(const TextureName& texture, const MeshMaterial& own) {
        // The sun is bright enough for the games' dark images.
        constexpr float exposure = 0.72F;
        Material material{.colour = exposure * texture.colour.value_or(glm::vec3{1.0F}),
                          .is_two_sided = true,
                          .is_tinted = true,
                          .clamps = own.clamps};
        if (!own.image) {
            return material;
        }
        const MeshImage& stored = map_.images[*own.image];
        const auto [entry, is_new] = mesh_images_.try_emplace({*own.image, own.alpha});
        if (is_new) {
            entry->second = mesh_image_of(stored, own.alpha);
        }
        if (entry->second) {
            material.image = entry->second;
            material.alpha = own.alpha == MeshMaterial::Alpha::holes ? Material::Alpha::holes
                                                                     : Material::Alpha::opacity;
            material.blend = own.alpha == MeshMaterial::Alpha::blended ? alpha_blend : opaque_blend;
        } else if (is_new) {
            missing_.push_back(stored.name);
        }
        return material;
    }

    std::shared_ptr<const Image> mesh_image_of(const MeshImage& stored, MeshMaterial::Alpha alpha) {
        std::optional<Image> image = decoder_.image_from(one_line(stored.name), stored.bytes);
        if (!image) {
            return nullptr;
        }
        if (alpha == MeshMaterial::Alpha::none) {
            std::ranges::for_each(image->texels, [](Texel& texel) { texel.a = 255; });
        }
        fill_holes(*image);
        return std::make_shared<const Image>(std::move(*image));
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
                                   const TextureSource& source) {
        const bool is_fence = texture.name.starts_with('{');
        if (!source.record.empty()) {
            return image_of_record(material, source, is_fence);
        }
        std::optional<Image> image = decoder_.image_in(source.file);
        // Holes in a later stage show the stages under it, and not what is behind the surface.
        const bool is_backed = source.shader &&
                               source.shader->stages.front().holes == Holes::none &&
                               material.blend == opaque_blend;
        if (image && (is_fence || (source.stage.holes != Holes::none && !is_backed))) {
            material.alpha = Material::Alpha::holes;
            cut_holes(*image, source.stage.holes);
        } else if (image && is_backed) {
            add_glowing_stage(material, *image, *source.shader, source.stage);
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
        if (const std::optional<Image> glow = decoder_.image_in(files_.image_named(stage->image))) {
            material.alpha = Material::Alpha::shade;
            add_glow(image, *glow);
        }
    }

    std::optional<Image> image_of_record(Material& material, const TextureSource& source,
                                         bool is_fence) {
        const std::optional<Paletted> paletted = read_paletted(source.record, source.packing);
        if (!paletted || !decoder_.has_room_for(paletted->size)) {
            return std::nullopt;
        }
        Palette palette = decoder_.palette_for(*paletted, Packing::quake);
        const auto glows = [](char index) {
            return static_cast<std::uint8_t>(index) >= first_glowing_index;
        };
        if (is_fence) {
            material.alpha = Material::Alpha::holes;
            palette.back().a = 0;
        } else if (!paletted->palette && std::ranges::any_of(paletted->indices, glows)) {
            material.alpha = Material::Alpha::shade;
            for (Texel& colour : std::span{palette}.subspan(first_glowing_index)) {
                colour.a = 0;
            }
        }
        Image image = coloured(*paletted, palette);
        if (is_fence) {
            fill_holes(image);
        }
        return image;
    }

    /// Those that a Quake III map keeps in images beside it.
    void add_lightmaps() {
        const std::string name = lowered(Files::Name{map_.source}.stem().string());
        for (std::size_t index = 0; index < map_.lightmaps.size(); ++index) {
            if (map_.dialect != Dialect::quake3 || !map_.lightmaps[index].samples.empty()) {
                continue;
            }
            if (const std::optional<Image> image = decoder_.image_in(
                    files_.image_named(fmt::format("maps/{}/lm_{:04}.tga", name, index)))) {
                Lightmap& lightmap = material_set_.lightmaps[index] = {image->size, {}};
                for (const Texel texel : image->texels) {
                    lightmap.samples.push_back(quake3_light(glm::ivec3{texel}));
                }
            }
        }
    }

    void note_missing() {
        constexpr std::size_t most_named = 12;
        if (decoder_.is_full()) {
            files_.faults.push_back(
                fmt::format("{}: its pictures are past the limit of {} MiB in all",
                            one_line(map_.source), ImageDecoder::limit_mib));
        }
        if (missing_.empty()) {
            return;
        }
        std::string note = fmt::format("{} texture{} missing", missing_.size(),
                                       missing_.size() == 1 ? " is" : "s are");
        for (std::size_t index = 0; index < std::min(missing_.size(), most_named); ++index) {
            note += (index == 0 ? ": " : ", ") + in_quotes(missing_[index]);
        }
        material_set_.notes.push_back(note + (missing_.size() > most_named ? " and more" : ""));
    }

    const RenderData& map_;
    TextureFiles files_;
    ImageDecoder decoder_{files_};
    MaterialSet material_set_;
    std::vector<std::string> missing_;
    std::map<std::pair<std::uint32_t, MeshMaterial::Alpha>, std::shared_ptr<const Image>>
        mesh_images_;
    /// By file, and by what the alpha means.
    std::map<std::tuple<std::string, bool, std::optional<float>>, std::shared_ptr<const Image>>
        source_images_;
};

}  // namespace

MaterialSet load_materials(const RenderData& map, const Files& files) {
    return MaterialLoader{map, files}.make();
}

}  // namespace strafelab
