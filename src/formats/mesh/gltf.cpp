// The scene of a glTF file: its nodes, where they are, and what each is for.

#include "formats/mesh/gltf_extras.hpp"
#include "formats/mesh/gltf_shapes.hpp"
#include "formats/mesh/import.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <set>

namespace strafelab {
namespace {

/// `turn` is a quaternion in glTF's order: x, y, z, w.
glm::dmat4 transform_from(glm::dvec3 translation, glm::dvec4 turn, glm::dvec3 scale) {
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat{turn.w, turn.x, turn.y, turn.z}));
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] *= scale[axis];
    }
    matrix[3] = {translation, 1.0};
    return matrix;
}

glm::dmat4 transform_of(const GltfObject& node) {
    if (node.has("matrix")) {
        return glm::make_mat4(node.numbers("matrix", std::vector<double>(16)).data());
    }
    return transform_from(glm::make_vec3(node.numbers("translation", {0.0, 0.0, 0.0}).data()),
                          glm::make_vec4(node.numbers("rotation", {0.0, 0.0, 0.0, 1.0}).data()),
                          glm::make_vec3(node.numbers("scale", {1.0, 1.0, 1.0}).data()));
}

std::optional<GltfObject> default_scene(const GltfObject& root) {
    return root.length("scenes") > 0
               ? std::optional{root.item("scenes", root.whole("scene", 0), "scene")}
               : std::nullopt;
}

/// The nodes of the default scene or, in a file that has none, all that are no node's child.
std::vector<std::size_t> top_nodes(const GltfObject& root) {
    if (const std::optional<GltfObject> scene = default_scene(root)) {
        return scene->indices("nodes");
    }
    std::set<std::size_t> children;
    for (std::size_t index = 0; index < root.length("nodes"); ++index) {
        const std::vector<std::size_t> own = root.item("nodes", index, "node").indices("children");
        children.insert(own.begin(), own.end());
    }
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < root.length("nodes"); ++index) {
        if (!children.contains(index)) {
            found.push_back(index);
        }
    }
    return found;
}

class SceneReader {
public:
    SceneReader(GltfFile& file, Import& import)
        : file_(file), import_(import), meshes_(file, import) {}

    void read() {
        const GltfObject root = file_.root();
        add_world_keys(root);
        std::vector<std::pair<std::size_t, Inherited>> waiting;
        const auto wait_for = [&waiting](const std::vector<std::size_t>& nodes,
                                         const Inherited& from_parent) {
            for (std::size_t left = nodes.size(); left > 0; --left) {
                waiting.emplace_back(nodes[left - 1], from_parent);
            }
        };
        wait_for(top_nodes(root), {});
        std::vector<bool> seen(root.length("nodes"));
        while (!waiting.empty()) {
            const auto [index, parent] = waiting.back();
            waiting.pop_back();
            const GltfObject node = root.item("nodes", index, "node");
            if (seen[index]) {
                throw GltfError("node " + std::to_string(index) +
                                " has two parents, or is its own ancestor");
            }
            seen[index] = true;
            if (is_marked_no_import(node.text("name"))) {
                import_.leave_out(Import::unused_parts);
                continue;
            }
            Inherited own{.transform = parent.transform * transform_of(node),
                          .is_hidden = parent.is_hidden ||
                                       !node.extension("KHR_node_visibility").flag("visible", true),
                          .is_trigger = parent.is_trigger || is_trigger_body(node),
                          .entity = parent.entity};
            add_node(node, index, own);
            wait_for(node.indices("children"), own);
        }
    }

private:
    struct Inherited {
        glm::dmat4 transform{1.0};
        bool is_hidden = false;
        bool is_trigger = false;
        std::size_t entity = Import::world;  ///< Whose shape its triangles are.
    };

    void add_world_keys(const GltfObject& root) {
        if (const std::optional<GltfObject> scene = default_scene(root)) {
            if (const std::optional<MapEntity> keys = entity_of_scene(*scene, import_)) {
                import_.add_world_keys(*keys);
            }
        }
    }

    /// If the node is an entity, `state` says so afterwards, for its children.
    void add_node(const GltfObject& node, std::size_t index, Inherited& state) {
        const MapNode place{index, std::string{node.text("name")}};
        const std::optional<MapEntity> keys = entity_of_node(file_.root(), place, import_);
        if (keys) {
            state.entity = import_.add_entity(*keys, place, state.transform[3], state.transform[0]);
        }
        import_.select_entity(state.entity);
        import_.begin_part(place.name, role_of(node, state));
        if (!keys) {
            import_.add_any_start(state.transform[3], -state.transform[2]);
        }
        if (node.has("mesh")) {
            add_instances(node, state.transform);
        }
        if (!state.is_trigger) {
            add_collision_shape(node, state.transform, file_, meshes_, import_);
        }
    }

    [[nodiscard]] static MeshRole role_of(const GltfObject& node, const Inherited& state) {
        MeshRole role = role_named(node.text("name"));
        if (state.is_hidden) {
            role.is_drawn = false;
            // A trigger is often hidden, and must keep its shape.
            role.is_solid = role.is_collider || (role.is_solid && state.entity != Import::world);
        }
        return role;
    }

    void add_instances(const GltfObject& node, const glm::dmat4& transform) {
        const GltfObject lists = node.extension("EXT_mesh_gpu_instancing").object("attributes");
        std::optional<std::size_t> count;
        const auto list = [&](const char* name, std::size_t width) -> std::optional<Accessor> {
            if (!lists.has(name)) {
                return std::nullopt;
            }
            const Accessor values{file_, lists.whole(name), width};
            if (count.value_or(values.size()) != values.size()) {
                node.fail("has lists of instances that differ in length");
            }
            count = values.size();
            return values;
        };
        const std::optional<Accessor> translations = list("TRANSLATION", 3);
        const std::optional<Accessor> turns = list("ROTATION", 4);
        const std::optional<Accessor> scales = list("SCALE", 3);
        if (!count) {
            meshes_.add(node.whole("mesh"), transform);
        }
        for (std::size_t i = 0; i < count.value_or(0); ++i) {
            meshes_.add(node.whole("mesh"),
                        transform *
                            transform_from(translations ? (*translations)[i] : glm::dvec4{0.0},
                                           turns ? (*turns)[i] : glm::dvec4{0, 0, 0, 1},
                                           scales ? (*scales)[i] : glm::dvec4{1.0}));
        }
    }

    GltfFile& file_;
    Import& import_;
    GltfMeshes meshes_;
};

}  // namespace

void read_gltf(std::string_view bytes, Import& import) {
    try {
        GltfFile file{bytes, import};
        SceneReader{file, import}.read();
    } catch (const GltfError& error) {
        import.fail(error.what());
    }
}

}  // namespace strafelab
