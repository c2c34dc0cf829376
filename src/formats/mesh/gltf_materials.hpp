#pragma once

#include "formats/mesh/gltf_file.hpp"

#include <glm/mat3x2.hpp>

namespace strafelab {

/// Adds a glTF file's materials and their images to the import, as they are first used.
class GltfMaterials {
public:
    struct Material {
        std::uint32_t texture = Import::plain;
        std::size_t uv_set = 0;
        glm::dmat3x2 uv_transform{1.0};
    };

    GltfMaterials(GltfFile& file, Import& import) : file_(file), import_(import) {}

    /// With no index, plain white, so that vertex colours show. A faulty material is plain, with a
    /// warning.
    [[nodiscard]] const Material& at(std::optional<std::size_t> index);

private:
    [[nodiscard]] Material read(const GltfObject& material);
    [[nodiscard]] std::uint32_t image_of(const GltfObject& texture);

    GltfFile& file_;
    Import& import_;
    std::map<std::optional<std::size_t>, Material> materials_;
    std::map<std::size_t, std::uint32_t> images_;
};

}  // namespace strafelab
