// Wavefront .obj and .mtl. tinyobjloader takes a bad number for 0 and skips a bad face, and names
// no line for either, so it is given only the lines that we use, once they have been checked.

#include "base/text.hpp"
#include "formats/mesh/import.hpp"
#include "formats/mesh/triangulate.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <charconv>
#include <set>
#include <sstream>

namespace strafelab {
namespace {

/// Calls `visit(keyword, rest, line number)` for each statement.
template <class Visit>
void for_each_statement(std::string_view text, Visit visit) {
    std::string joined;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = trimmed(take_line(text));
        if (line.ends_with('\\') && !line.starts_with('#')) {
            joined.append(line.substr(0, line.size() - 1)).append(" ");
            continue;
        }
        const std::string_view whole = joined.empty() ? line : joined.append(line);
        const std::string_view keyword = whole.substr(0, whole.find_first_of(" \t"));
        visit(keyword, trimmed(whole.substr(keyword.size())), number);
        joined.clear();
    }
}

/// tinyobjloader would read only the first word of a material's name.
std::string as_one_word(std::string_view name) {
    std::string word = one_line(name);
    std::replace(word.begin(), word.end(), ' ', '_');
    return word;
}

class ObjChecker {
public:
    explicit ObjChecker(Import& import) : import_(import) {}

    void take(std::string_view keyword, std::string_view rest, std::size_t line) {
        line_ = line;
        const std::string_view numbers = rest.substr(0, rest.find('#'));
        if (keyword == "v" || keyword == "vt" || keyword == "vn") {
            if (keyword == "v") {
                check_point(numbers);
            }
            ++counts_[keyword == "v" ? 0 : (keyword == "vt" ? 1 : 2)];
            obj.append(keyword).append(" ").append(numbers.empty() ? "0" : numbers).append("\n");
        } else if (keyword == "f") {
            add_face(words_of(numbers));
        } else if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
            require(++names_ <= most_names,
                    "is past the limit of 100000 objects, groups and changes of material");
            obj.append(keyword).append(" ").append(as_one_word(rest)).append("\n");
        } else if (keyword == "mtllib" && import_.wants_render_data()) {
            add_libraries(rest);
        } else if (keyword == "l" || keyword == "p" || keyword == "curv" || keyword == "surf") {
            import_.leave_out("lines, points and curves");
        }
    }

    std::string obj = "mtllib all\n";
    std::string mtl;

private:
    static constexpr std::size_t most_names = 100000;

    void require(bool holds, std::string_view fault, std::string_view found = {}) const {
        if (!holds) {
            throw Error(located(import_.source(), line_,
                                std::string{fault} + (found.empty() ? "" : in_quotes(found))));
        }
    }

    void check_point(std::string_view numbers) const {
        const std::vector<std::string_view> words = words_of(numbers.substr(0, 1024));
        require(words.size() >= 3, "a point needs three numbers");
        for (const std::string_view word : std::span{words}.first(3)) {
            require(parse_number<double>(word).has_value(), "expected a number, found ", word);
        }
    }

    void add_face(const std::vector<std::string_view>& corners) {
        require(corners.size() >= 3 && corners.size() <= 255, "a face needs 3 to 255 corners");
        triangles_ += corners.size() - 2;
        require(triangles_ <= most_triangles, "is past the limit of 2000000 triangles");
        obj += 'f';
        for (const std::string_view corner : corners) {
            std::string_view rest = corner;
            for (std::size_t kind = 0; kind < 3; ++kind) {
                const std::string_view text = rest.substr(0, rest.find('/'));
                rest.remove_prefix(std::min(text.size() + 1, rest.size()));
                int index = 0;
                const char* const end = text.data() + text.size();
                const bool is_known = std::from_chars(text.data(), end, index).ptr == end &&
                                      index != 0 && index <= counts_[kind] &&
                                      index >= -counts_[kind];
                require(is_known || (kind > 0 && text.empty()),
                        "a face refers to what is not above it: ", corner);
            }
            require(rest.empty(), "a corner has at most three indices: ", corner);
            obj.append(" ").append(corner.substr(0, corner.find_last_not_of('/') + 1));
        }
        obj += '\n';
    }

    /// The line may be one name with spaces in it, or several names.
    void add_libraries(std::string_view names) {
        constexpr std::size_t most_libraries = 64;
        for (const std::string_view name :
             import_.has_beside(names) ? std::vector{names} : words_of(names.substr(0, 4096))) {
            if (libraries_.size() == most_libraries || !libraries_.emplace(name).second) {
                continue;
            }
            try {
                add_materials(import_.read_beside(name));
            } catch (const Error& error) {
                import_.warn(std::string{"left out materials: "} + error.what(), line_);
            }
        }
    }

    void add_materials(std::string_view text) {
        text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
        for_each_statement(
            text, [this](std::string_view keyword, std::string_view rest, std::size_t /*line*/) {
                const std::string key = lowered(keyword);
                if (key == "newmtl" && ++materials_ <= most_names) {
                    mtl.append("newmtl ").append(as_one_word(rest)).append("\nKd 0.8 0.8 0.8\n");
                } else if (key == "kd" || key == "d" || key == "map_kd" || key == "map_d") {
                    mtl.append(key == "kd" ? "Kd" : (key == "map_kd" ? "map_Kd" : key))
                        .append(" ")
                        .append(one_line(rest))
                        .append("\n");
                }
            });
    }

    Import& import_;
    std::size_t line_ = 0;
    std::array<int, 3> counts_{};  ///< Of points, texture coordinates and normals.
    std::size_t triangles_ = 0;
    std::size_t names_ = 0;
    std::size_t materials_ = 0;
    std::set<std::string> libraries_;
};

std::uint32_t add_obj_material(const tinyobj::material_t& material, Import& import) {
    MeshMaterial own{.clamps = material.diffuse_texopt.clamp,
                     .opacity = static_cast<float>(std::clamp(material.dissolve, 0.0, 1.0))};
    glm::dvec3 colour{material.diffuse[0], material.diffuse[1], material.diffuse[2]};
    if (!material.diffuse_texname.empty()) {
        // Exporters mean the image in place of the colour, which some leave black.
        own.image = import.add_image_file(material.diffuse_texname);
        own.alpha = material.alpha_texname == material.diffuse_texname ? MeshMaterial::Alpha::holes
                                                                       : MeshMaterial::Alpha::none;
        colour = glm::dvec3{1.0};
    }
    return import.add_material(material.name, colour, own);
}

MeshCorner obj_corner(const tinyobj::attrib_t& all, const tinyobj::index_t& index) {
    const auto row = [](const std::vector<double>& numbers, int at, std::size_t width) {
        glm::dvec3 found{0.0};
        for (std::size_t part = 0; at >= 0 && part < width; ++part) {
            found[static_cast<int>(part)] = numbers.at(static_cast<std::size_t>(at) * width + part);
        }
        return found;
    };
    const glm::dvec3 uv = row(all.texcoords, index.texcoord_index, 2);
    return {row(all.vertices, index.vertex_index, 3),
            row(all.normals, index.normal_index, 3),
            {uv.x, 1.0 - uv.y}};
}

void add_obj_face(const tinyobj::attrib_t& all, std::span<const tinyobj::index_t> indices,
                  std::uint32_t texture, Import& import) {
    std::vector<MeshCorner> corners;
    std::vector<glm::dvec3> outline;
    for (const tinyobj::index_t& index : indices) {
        outline.push_back(corners.emplace_back(obj_corner(all, index)).position);
    }
    for (const auto& [a, b, c] : triangulate(outline)) {
        import.add_triangle({corners[a], corners[b], corners[c]}, texture);
    }
}

}  // namespace

void read_obj(std::string_view text, Import& import) {
    ObjChecker checker{import};
    for_each_statement(text, [&checker](std::string_view keyword, std::string_view rest,
                                        std::size_t line) { checker.take(keyword, rest, line); });
    tinyobj::ObjReaderConfig config;
    config.vertex_color = false;
    config.triangulate = false;  // tinyobjloader's triangulation leaves holes in concave faces.
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(checker.obj, checker.mtl, config)) {
        import.fail(one_line(trimmed(reader.Error())));
    }

    std::map<int, std::uint32_t> textures{{-1, Import::plain}};
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        import.begin_part(shape.name, role_named(shape.name));
        import.add_any_start(glm::dvec3{0.0}, {0.0, 0.0, -1.0});
        const tinyobj::mesh_t& mesh = shape.mesh;
        std::span indices{mesh.indices};
        for (std::size_t face = 0; face < mesh.material_ids.size(); ++face) {
            const auto [texture, is_new] = textures.try_emplace(mesh.material_ids[face]);
            if (is_new) {
                texture->second = add_obj_material(
                    reader.GetMaterials()[static_cast<std::size_t>(texture->first)], import);
            }
            add_obj_face(reader.GetAttrib(), indices.first(mesh.num_face_vertices[face]),
                         texture->second, import);
            indices = indices.subspan(mesh.num_face_vertices[face]);
        }
    }
}

}  // namespace strafelab
