#include "formats/mesh/gltf_meshes.hpp"

#include "formats/mesh/triangulate.hpp"

#include <fmt/format.h>

namespace strafelab {
namespace {

constexpr const char* draco_extension = "KHR_draco_mesh_compression";

/// glTF's codes for primitive modes. The lower ones are points and lines.
constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_strip = 5;
constexpr std::size_t triangle_fan = 6;

/// The places in a primitive's list of the corners of one triangle.
TriangleIndices corners_of_triangle(std::size_t mode, std::size_t i) {
    if (mode == triangle_strip) {
        return {i, i + 1 + i % 2, i + 2 - i % 2};
    }
    return mode == triangle_fan ? TriangleIndices{i + 1, i + 2, 0}
                                : TriangleIndices{3 * i, 3 * i + 1, 3 * i + 2};
}

}  // namespace

void GltfMeshes::add(std::size_t mesh, const glm::dmat4& transform) {
    const GltfObject object = file_.root().item("meshes", mesh, "mesh");
    primitives_ += std::max<std::size_t>(object.length("primitives"), 1);
    if (primitives_ > most_triangles) {
        throw GltfError(fmt::format("has more than the limit of {} primitives", most_triangles));
    }
    for (std::size_t i = 0; i < object.length("primitives"); ++i) {
        add_primitive(object.item("primitives", i, "primitive"), transform);
    }
}

const DracoPrimitive* GltfMeshes::draco_of(const GltfObject& primitive) {
    if (!primitive.has_extension(draco_extension)) {
        return nullptr;
    }
    const GltfObject packed = primitive.extension(draco_extension);
    const std::size_t view = packed.whole("bufferView");
    if (!unpacked_.contains(view)) {
        unpacked_.emplace(view, unpack_draco(packed, file_));
    }
    return &unpacked_.at(view);
}

std::optional<Accessor> GltfMeshes::attribute_of(const GltfObject& primitive, const char* name,
                                                 std::size_t width) {
    if (const GltfObject ids = primitive.extension(draco_extension).object("attributes");
        ids.has(name)) {
        const auto& attributes = draco_of(primitive)->attributes;
        const auto found = attributes.find(ids.whole(name));
        if (found == attributes.end()) {
            primitive.fail(fmt::format("has no {} in its Draco data", name));
        }
        return Accessor{found->second, DracoPrimitive::width};
    }
    const GltfObject attributes = primitive.object("attributes");
    return attributes.has(name) ? std::optional{Accessor{file_, attributes.whole(name), width}}
                                : std::nullopt;
}

std::optional<Accessor> GltfMeshes::indices_of(const GltfObject& primitive) {
    if (const DracoPrimitive* const unpacked = draco_of(primitive)) {
        return Accessor{unpacked->indices, 1};
    }
    return primitive.has("indices") ? std::optional{Accessor{file_, primitive.whole("indices"), 1}}
                                    : std::nullopt;
}

GltfMeshes::Shading GltfMeshes::shading_of(const GltfObject& primitive) {
    Shading shading;
    try {
        if (primitive.has("material")) {
            shading.material = materials_.at(primitive.whole("material"));
        } else if (primitive.object("attributes").has("COLOR_0")) {
            shading.material = materials_.at(std::nullopt);
        }
        shading.uvs =
            attribute_of(primitive, fmt::format("TEXCOORD_{}", shading.material.uv_set).c_str(), 2);
        shading.normals = attribute_of(primitive, "NORMAL", 3);
        shading.colours = attribute_of(primitive, "COLOR_0", 3);
    } catch (const GltfError& error) {
        import_.warn(std::string{"left out a part of a mesh's look: "} + error.what());
    }
    return shading;
}

void GltfMeshes::add_primitive(const GltfObject& primitive, const glm::dmat4& transform) {
    const std::size_t mode = primitive.has_extension(draco_extension)
                                 ? triangle_list
                                 : primitive.whole("mode", triangle_list);
    const std::optional<Accessor> positions = mode >= triangle_list && mode <= triangle_fan
                                                  ? attribute_of(primitive, "POSITION", 3)
                                                  : std::nullopt;
    if (!positions) {
        import_.leave_out("primitives that are not triangles");
        return;
    }
    const std::optional<Accessor> indices = indices_of(primitive);
    const Shading shading = import_.wants_render_data() ? shading_of(primitive) : Shading{};

    const glm::dmat3 for_normals = glm::transpose(glm::inverse(glm::dmat3{transform}));
    const auto corner_at = [&](std::size_t place) {
        const double index = indices ? (*indices)[place].x : static_cast<double>(place);
        if (std::isnan(index) || index < 0.0 || index >= static_cast<double>(positions->size())) {
            primitive.fail(
                fmt::format("has the index {}, but there are {} points", index, positions->size()));
        }
        const auto of = [at = static_cast<std::size_t>(index)](const std::optional<Accessor>& all,
                                                               double usual) {
            return all && at < all->size() ? glm::dvec3{(*all)[at]} : glm::dvec3{usual};
        };
        return MeshCorner{.position = transform * glm::dvec4{of(positions, 0.0), 1.0},
                          .normal = for_normals * of(shading.normals, 0.0),
                          .uv = shading.material.uv_transform *
                                glm::dvec3{glm::dvec2{of(shading.uvs, 0.0)}, 1.0},
                          .colour = of(shading.colours, 1.0)};
    };

    const std::size_t count = (indices ? *indices : *positions).size();
    const std::size_t triangles =
        mode == triangle_list ? count / 3 : std::max<std::size_t>(count, 2) - 2;
    const bool is_mirrored = glm::determinant(glm::dmat3{transform}) < 0.0;
    for (std::size_t i = 0; i < triangles; ++i) {
        const auto [a, b, c] = corners_of_triangle(mode, i);
        import_.add_triangle(
            {corner_at(a), corner_at(is_mirrored ? c : b), corner_at(is_mirrored ? b : c)},
            shading.material.texture);
    }
}

}  // namespace strafelab
