// The scene of a glTF file: its nodes, their triangles and their materials.

#include "base/text.hpp"
#include "meshes/gltf_file.hpp"
#include "meshes/readers.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat3x2.hpp>
#include <glm/mat4x4.hpp>

#include <set>

namespace strafelab {
namespace {

glm::dmat4 transform_of(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) {
        return glm::make_mat4(node.matrix.data());
    }
    glm::dmat4 matrix{1.0};
    if (const std::vector<double>& q = node.rotation; q.size() == 4) {
        matrix = glm::mat4_cast(glm::normalize(glm::dquat{q[3], q[0], q[1], q[2]}));
    }
    for (int axis = 0; axis < 3 && node.scale.size() == 3; ++axis) {
        matrix[axis] *= node.scale[static_cast<std::size_t>(axis)];
    }
    if (node.translation.size() == 3) {
        matrix[3] = {glm::make_vec3(node.translation.data()), 1.0};
    }
    return matrix;
}

/// What KHR_texture_transform makes of a texture's coordinates.
glm::dmat3x2 uv_transform_of(const tinygltf::TextureInfo& texture) {
    const auto found = texture.extensions.find("KHR_texture_transform");
    if (found == texture.extensions.end() || !found->second.IsObject()) {
        return glm::dmat3x2{1.0};
    }
    const auto number = [](const tinygltf::Value& value) {
        return value.IsNumber() ? value.GetNumberAsDouble() : 0.0;
    };
    const auto pair = [&](const char* key, double usual) {
        const tinygltf::Value& value = found->second.Get(key);
        return value.ArrayLen() == 2 ? glm::dvec2{number(value.Get(0)), number(value.Get(1))}
                                     : glm::dvec2{usual};
    };
    const double angle = number(found->second.Get("rotation"));
    const glm::dvec2 scale = pair("scale", 1.0);
    return {scale.x * glm::dvec2{std::cos(angle), -std::sin(angle)},
            scale.y * glm::dvec2{std::sin(angle), std::cos(angle)}, pair("offset", 0.0)};
}

/// The places in a primitive's list of the corners of one triangle.
std::array<std::size_t, 3> corners_of_triangle(int mode, std::size_t i) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
        return {i, i + 1 + i % 2, i + 2 - i % 2};
    }
    return mode == TINYGLTF_MODE_TRIANGLE_FAN ? std::array<std::size_t, 3>{i + 1, i + 2, 0}
                                              : std::array{3 * i, 3 * i + 1, 3 * i + 2};
}

class SceneReader {
public:
    SceneReader(const tinygltf::Model& model, Import& import) : model_(model), import_(import) {}

    void read() {
        std::vector<std::pair<int, glm::dmat4>> waiting;
        const auto wait_for = [&waiting](const std::vector<int>& nodes, const glm::dmat4& parent) {
            for (std::size_t left = nodes.size(); left > 0; --left) {
                waiting.emplace_back(nodes[left - 1], parent);
            }
        };
        wait_for(roots(), glm::dmat4{1.0});
        std::vector<bool> seen(model_.nodes.size());
        while (!waiting.empty()) {
            const auto [index, parent] = waiting.back();
            waiting.pop_back();
            const tinygltf::Node& node = item_at(model_.nodes, index, "node", import_);
            if (seen[static_cast<std::size_t>(index)]) {
                import_.fail(fmt::format("node {} has two parents, or is its own ancestor", index));
            }
            seen[static_cast<std::size_t>(index)] = true;
            const glm::dmat4 transform = parent * transform_of(node);
            add_node(node, transform);
            wait_for(node.children, transform);
        }
    }

private:
    struct Finish {
        std::uint32_t texture = Import::plain;
        int uv_set = 0;
        glm::dmat3x2 uv_transform{1.0};
    };

    /// Of its scene or, in a file that has none, all that are no node's child.
    [[nodiscard]] std::vector<int> roots() const {
        if (!model_.scenes.empty()) {
            return item_at(model_.scenes, std::max(model_.defaultScene, 0), "scene", import_).nodes;
        }
        std::set<int> children;
        for (const tinygltf::Node& node : model_.nodes) {
            children.insert(node.children.begin(), node.children.end());
        }
        std::vector<int> found;
        for (int index = 0; index < std::ssize(model_.nodes); ++index) {
            if (!children.contains(index)) {
                found.push_back(index);
            }
        }
        return found;
    }

    void add_node(const tinygltf::Node& node, const glm::dmat4& transform) {
        import_.begin_part(node.name, transform[3], -transform[2]);
        if (node.extensions.contains("EXT_mesh_gpu_instancing")) {
            import_.warn("left out the instances of " + in_quotes(node.name));
        }
        if (node.mesh < 0) {
            return;
        }
        for (const tinygltf::Primitive& primitive :
             item_at(model_.meshes, node.mesh, "mesh", import_).primitives) {
            if (++primitives_ > most_triangles) {
                import_.fail(
                    fmt::format("has more than the limit of {} primitives", most_triangles));
            }
            if (primitive.mode >= TINYGLTF_MODE_TRIANGLES &&
                primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN) {
                add_primitive(primitive, transform);
            }
        }
    }

    [[nodiscard]] std::optional<Elements> attribute(const tinygltf::Primitive& primitive,
                                                    const std::string& name,
                                                    std::size_t width) const {
        const auto found = primitive.attributes.find(name);
        return found == primitive.attributes.end()
                   ? std::nullopt
                   : std::optional{Elements{model_, found->second, width, import_}};
    }

    void add_primitive(const tinygltf::Primitive& primitive, const glm::dmat4& transform) {
        const std::optional<Elements> positions = attribute(primitive, "POSITION", 3);
        if (!positions) {
            return;
        }
        const std::optional<Elements> normals = attribute(primitive, "NORMAL", 3);
        const std::optional<Elements> colours = attribute(primitive, "COLOR_0", 3);
        const Finish finish = primitive.material < 0 && !colours
                                  ? Finish{}
                                  : finish_of(std::max(primitive.material, -1));
        const std::optional<Elements> uvs =
            attribute(primitive, fmt::format("TEXCOORD_{}", finish.uv_set), 2);
        const std::optional<Elements> indices =
            primitive.indices < 0 ? std::nullopt
                                  : std::optional{Elements{model_, primitive.indices, 1, import_}};

        const glm::dmat3 for_normals = glm::transpose(glm::inverse(glm::dmat3{transform}));
        const auto corner_at = [&](std::size_t place) {
            const double index = indices ? (*indices)[place].x : static_cast<double>(place);
            if (std::isnan(index) || index < 0.0 ||
                index >= std::min(static_cast<double>(positions->size()), 1e9)) {
                import_.fail(fmt::format("accessor {} has the index {}, but there are {} points",
                                         primitive.indices, index, positions->size()));
            }
            const auto of = [at = static_cast<std::size_t>(index)](
                                const std::optional<Elements>& all, double usual) {
                return all && at < all->size() ? glm::dvec3{(*all)[at]} : glm::dvec3{usual};
            };
            MeshCorner corner{.position = transform * glm::dvec4{of(positions, 0.0), 1.0}};
            if (import_.wants_looks()) {
                corner.normal = for_normals * of(normals, 0.0);
                corner.uv = finish.uv_transform * glm::dvec3{glm::dvec2{of(uvs, 0.0)}, 1.0};
                corner.colour = of(colours, 1.0);
            }
            return corner;
        };

        const std::size_t count = (indices ? *indices : *positions).size();
        const std::size_t triangles = primitive.mode == TINYGLTF_MODE_TRIANGLES
                                          ? count / 3
                                          : std::max<std::size_t>(count, 2) - 2;
        const bool is_mirrored = glm::determinant(glm::dmat3{transform}) < 0.0;
        for (std::size_t i = 0; i < triangles; ++i) {
            const auto [a, b, c] = corners_of_triangle(primitive.mode, i);
            import_.add_triangle(
                {corner_at(a), corner_at(is_mirrored ? c : b), corner_at(is_mirrored ? b : c)},
                finish.texture);
        }
    }

    /// -1 is the white that vertex colours show on.
    Finish finish_of(int index) {
        const auto [entry, is_new] = finishes_.try_emplace(index);
        if (!is_new) {
            return entry->second;
        }
        static const tinygltf::Material white;
        const tinygltf::Material& material =
            index < 0 ? white : item_at(model_.materials, index, "material", import_);
        const tinygltf::TextureInfo& info = material.pbrMetallicRoughness.baseColorTexture;
        const std::vector<double>& factor = material.pbrMetallicRoughness.baseColorFactor;
        const glm::dvec4 colour =
            factor.size() == 4 ? glm::make_vec4(factor.data()) : glm::dvec4{1.0};

        MeshMaterial own;
        if (material.alphaMode == "BLEND") {
            own.alpha = MeshMaterial::Alpha::blended;
            own.opacity = static_cast<float>(std::clamp(colour.a, 0.0, 1.0));
        } else if (material.alphaMode == "MASK") {
            own.alpha = MeshMaterial::Alpha::holes;
        }
        if (info.index >= 0 && import_.wants_looks()) {
            const tinygltf::Texture& texture =
                item_at(model_.textures, info.index, "texture", import_);
            own.picture = picture_of(texture.source);
            own.clamps = texture.sampler >= 0 &&
                         item_at(model_.samplers, texture.sampler, "sampler", import_).wrapS ==
                             TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
        }
        return entry->second = {import_.add_material(material.name, colour, own), info.texCoord,
                                uv_transform_of(info)};
    }

    std::uint32_t picture_of(int index) {
        const auto [entry, is_new] = pictures_.try_emplace(index);
        if (!is_new) {
            return entry->second;
        }
        if (index < 0) {
            return entry->second = import_.add_picture("a picture that is no PNG or JPEG", {});
        }
        const tinygltf::Image& image = item_at(model_.images, index, "image", import_);
        if (!image.uri.empty()) {
            return entry->second = import_.add_picture_file(percent_decoded(image.uri));
        }
        const std::string_view held{reinterpret_cast<const char*>(image.image.data()),
                                    image.image.size()};
        return entry->second = import_.add_picture(
                   image.name.empty() ? fmt::format("image {}", index) : image.name,
                   image.bufferView < 0 ? held : bytes_of_view(model_, image.bufferView, import_));
    }

    const tinygltf::Model& model_;
    Import& import_;
    std::map<int, Finish> finishes_;
    std::map<int, std::uint32_t> pictures_;
    std::size_t primitives_ = 0;
};

}  // namespace

void read_gltf(std::string_view bytes, Import& import) {
    SceneReader{load_gltf(bytes, import), import}.read();
}

}  // namespace strafelab
