#pragma once

#include "files/map_path.hpp"
#include "formats/map_data.hpp"

#include <array>
#include <map>

namespace strafelab {

constexpr std::size_t most_triangles = 2000000;

/// As the file has it, with y up.
struct MeshCorner {
    glm::dvec3 position{0.0};
    glm::dvec3 normal{0.0};  ///< Of any length; zero for the triangle's own.
    glm::vec2 uv{0.0F};      ///< From the top left.
    glm::vec3 colour{1.0F};  ///< Linear.
};

/// A mesh file on its way to `MapData`: what is the same for every format. It refers to the file.
class Import {
public:
    /// The texture of a triangle that has no material, which keeps the lab's look.
    static constexpr std::uint32_t plain = 0;

    Import(const MapText& file, double scale, bool with_looks);

    [[nodiscard]] bool wants_looks() const { return with_looks_; }
    [[nodiscard]] const std::string& source() const { return file_.name; }
    [[noreturn]] void fail(const std::string& cause) const;
    void warn(const std::string& message, std::size_t line = 0);

    /// A file that this one names. Throws `Error`, also for one outside its folder.
    [[nodiscard]] std::string read_beside(std::string_view name);
    [[nodiscard]] bool has_beside(std::string_view name) const;

    // These return the picture's number. A file that cannot be read leaves a warning.
    [[nodiscard]] std::uint32_t add_picture(std::string name, std::string_view bytes);
    [[nodiscard]] std::uint32_t add_picture_file(const std::string& name);

    /// `colour` is linear. Returns the texture's number.
    [[nodiscard]] std::uint32_t add_material(std::string_view name, glm::dvec3 colour,
                                             MeshMaterial material);

    /// The triangles that follow are of a node or object, which stands at `origin` and faces
    /// `forward`.
    void begin_part(std::string_view name, glm::dvec3 origin, glm::dvec3 forward);
    /// Anticlockwise from the front.
    void add_triangle(const std::array<MeshCorner, 3>& corners, std::uint32_t texture);

    [[nodiscard]] MapData finish(std::string format);

private:
    struct Start {
        glm::dvec3 origin;
        glm::dvec3 forward;
        std::size_t first_point = 0;  ///< Its own triangles, on top of which it is.
        std::size_t end_point = 0;
    };

    [[nodiscard]] glm::vec3 placed(glm::dvec3 position) const;
    void count_bytes(std::size_t size);
    void add_starts(const Mesh& mesh);

    const MapText& file_;
    double scale_;
    bool with_looks_;
    MapData map_;
    std::vector<glm::vec3> points_;  ///< Three for each triangle.
    std::vector<Start> starts_;
    std::string part_;
    bool part_is_start_ = false;
    std::map<std::string, std::uint32_t> picture_files_;
    std::size_t bytes_read_ = 0;
};

}  // namespace strafelab
