#pragma once

#include "formats/mesh/gltf_compression.hpp"
#include "formats/mesh/gltf_materials.hpp"

#include <glm/mat4x4.hpp>

namespace strafelab {

/// Adds the triangles of a glTF file's meshes to the import's current part.
class GltfMeshes {
public:
    GltfMeshes(GltfFile& file, Import& import)
        : file_(file), import_(import), materials_(file, import) {}

    /// Throws `GltfError` for a fault in its geometry. A fault in its normals, colours or materials
    /// is a warning.
    void add(std::size_t mesh, const glm::dmat4& transform);

private:
    /// What is needed only to draw a primitive.
    struct Shading {
        GltfMaterials::Material material{};
        std::optional<Accessor> normals{};
        std::optional<Accessor> colours{};
        std::optional<Accessor> uvs{};
    };

    void add_primitive(const GltfObject& primitive, const glm::dmat4& transform);
    [[nodiscard]] Shading shading_of(const GltfObject& primitive);
    [[nodiscard]] std::optional<Accessor> attribute_of(const GltfObject& primitive,
                                                       const char* name, std::size_t width);
    [[nodiscard]] std::optional<Accessor> indices_of(const GltfObject& primitive);
    /// Null if the primitive is not compressed.
    [[nodiscard]] const DracoPrimitive* draco_of(const GltfObject& primitive);

    GltfFile& file_;
    Import& import_;
    GltfMaterials materials_;
    std::map<std::size_t, DracoPrimitive> unpacked_;  ///< By buffer view.
    std::size_t primitives_ = 0;
};

}  // namespace strafelab
