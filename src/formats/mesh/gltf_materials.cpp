#include "formats/mesh/gltf_materials.hpp"

#include <fmt/format.h>

namespace strafelab {
namespace {

/// `transform` is a texture's KHR_texture_transform.
glm::dmat3x2 uv_transform_of(const GltfObject& transform) {
    const double angle = transform.number("rotation", 0.0);
    const std::vector<double> scale = transform.numbers("scale", {1.0, 1.0});
    const std::vector<double> offset = transform.numbers("offset", {0.0, 0.0});
    return {scale[0] * glm::dvec2{std::cos(angle), -std::sin(angle)},
            scale[1] * glm::dvec2{std::sin(angle), std::cos(angle)},
            glm::dvec2{offset[0], offset[1]}};
}

}  // namespace

const GltfMaterials::Material& GltfMaterials::at(std::optional<std::size_t> index) {
    const auto [entry, is_new] = materials_.try_emplace(index);
    try {
        if (is_new && index) {
            entry->second = read(file_.root().item("materials", *index, "material"));
        } else if (is_new) {
            entry->second.texture = import_.add_material("", glm::dvec3{1.0}, {});
        }
    } catch (const GltfError& error) {
        import_.warn(std::string{"left out a material: "} + error.what());
    }
    return entry->second;
}

GltfMaterials::Material GltfMaterials::read(const GltfObject& material) {
    constexpr std::size_t clamp_to_edge = 33071;
    const GltfObject surface = material.object("pbrMetallicRoughness");
    const GltfObject mapping = surface.object("baseColorTexture");
    const std::vector<double> colour = surface.numbers("baseColorFactor", {1.0, 1.0, 1.0, 1.0});

    MeshMaterial own;
    if (material.text("alphaMode") == "BLEND") {
        own.alpha = MeshMaterial::Alpha::blended;
        own.opacity = static_cast<float>(std::clamp(colour[3], 0.0, 1.0));
    } else if (material.text("alphaMode") == "MASK") {
        own.alpha = MeshMaterial::Alpha::holes;
    }
    if (mapping.has("index")) {
        const GltfObject root = file_.root();
        const GltfObject texture = root.item("textures", mapping.whole("index"), "texture");
        own.image = image_of(texture);
        own.clamps = texture.has("sampler") &&
                     root.item("samplers", texture.whole("sampler"), "sampler").whole("wrapS", 0) ==
                         clamp_to_edge;
    }
    return {import_.add_material(material.text("name"), {colour[0], colour[1], colour[2]}, own),
            mapping.whole("texCoord", 0),
            uv_transform_of(mapping.extension("KHR_texture_transform"))};
}

std::uint32_t GltfMaterials::image_of(const GltfObject& texture) {
    const GltfObject holder =
        texture.has("source") ? texture : texture.extension("EXT_texture_webp");
    if (!holder.has("source")) {
        return import_.add_image("a picture that is no PNG, JPEG or WebP", {});
    }
    const std::size_t index = holder.whole("source");
    if (const auto found = images_.find(index); found != images_.end()) {
        return found->second;
    }
    const GltfObject image = file_.root().item("images", index, "image");
    const std::string name =
        image.has("name") ? std::string{image.text("name")} : fmt::format("image {}", index);
    std::uint32_t added = 0;
    if (!image.has("uri")) {
        added = import_.add_image(name, file_.view(image.whole("bufferView")));
    } else if (const std::optional<std::string> held = data_of_uri(image.text("uri"))) {
        added = import_.add_image(name, *held);
    } else {
        added = import_.add_image_file(file_of_uri(image.text("uri"), import_));
    }
    return images_[index] = added;
}

}  // namespace strafelab
