#pragma once

#include "files/map_path.hpp"
#include "formats/common/map_data.hpp"
#include "formats/mesh/entities.hpp"
#include "formats/mesh/naming.hpp"

#include <array>
#include <map>
#include <span>

namespace strafelab {

constexpr std::size_t most_triangles = 2000000;

/// As the file has it, with y up.
struct MeshCorner {
    glm::dvec3 position{0.0};
    glm::dvec3 normal{0.0};  ///< Of any length; zero for the triangle's own.
    glm::vec2 uv{0.0F};      ///< From the top left.
    glm::vec3 colour{1.0F};  ///< Linear.
};

/// Collects a mesh file's triangles, materials, starts and entities, and turns them into `MapData`.
/// The glTF and .obj parsers both feed one of these. The file must outlive it.
class Import {
public:
    /// The texture of a triangle that has no material, which keeps the lab's look.
    static constexpr std::uint32_t plain = 0;

    /// The number of the entity that has all triangles that no other has.
    static constexpr std::size_t world = 0;

    /// What `leave_out` calls those that are neither drawn nor solid.
    static constexpr const char* unused_parts = "objects that are hidden or marked as not for play";

    Import(const MapText& file, double scale, bool with_render_data);

    [[nodiscard]] bool wants_render_data() const { return with_render_data_; }
    [[nodiscard]] const std::string& source() const { return file_.name; }
    [[noreturn]] void fail(const std::string& cause) const;
    void warn(const std::string& message, std::size_t line = 0);
    /// Counts one more of something that is left out of the level. `what` is a plural.
    void leave_out(const std::string& what) { ++map_.left_out[what]; }

    /// A file that this one names. Throws `Error`, also for one outside its folder.
    [[nodiscard]] std::string read_beside(std::string_view name);
    [[nodiscard]] bool has_beside(std::string_view name) const;

    // These return the image's number. A file that cannot be read leaves a warning.
    [[nodiscard]] std::uint32_t add_image(std::string name, std::string_view bytes);
    [[nodiscard]] std::uint32_t add_image_file(const std::string& name);

    /// `colour` is linear. Returns the texture's number.
    [[nodiscard]] std::uint32_t add_material(std::string_view name, glm::dvec3 colour,
                                             MeshMaterial material);

    /// Adds a node's entity, and returns its number. A `worldspawn` adds its keys to the world.
    [[nodiscard]] std::size_t add_entity(const MapEntity& keys, const MapNode& node,
                                         glm::dvec3 origin, glm::dvec3 x_axis);
    void add_world_keys(const MapEntity& keys);
    /// The parts that follow are of this entity.
    void select_entity(std::size_t entity);

    /// The triangles that follow are of this node or object.
    void begin_part(std::string_view name, MeshRole role);
    /// If the part is named as a start, it is one. It stands at `origin` and faces `forward`.
    void add_any_start(glm::dvec3 origin, glm::dvec3 forward);
    /// Anticlockwise from the front.
    void add_triangle(const std::array<MeshCorner, 3>& corners, std::uint32_t texture);
    /// Adds the triangles of the convex hull of these points.
    void add_hull(std::span<const glm::dvec3> points);

    [[nodiscard]] MapData finish(std::string format);

private:
    struct Part {
        std::string name;
        MeshRole role;
        std::size_t first_point = 0;  ///< Its triangles, in `points_`.
        std::size_t end_point = 0;
        std::size_t entity = world;
        bool has_proxy = false;
    };
    struct Start {
        glm::vec3 origin;
        glm::dvec3 forward;
        std::size_t part = 0;  ///< If that has triangles, the start is on top of them.
    };

    [[nodiscard]] glm::vec3 placed(glm::dvec3 position) const {
        return placed(position, parts_.back().name);
    }
    [[nodiscard]] glm::vec3 placed(glm::dvec3 position, std::string_view name) const;
    [[nodiscard]] std::span<const glm::vec3> points_of(const Part& part) const;
    [[nodiscard]] bool has_room_for(std::size_t bytes);
    /// A part that has a proxy stops being solid, and the proxy joins that part's entity.
    void apply_proxies();
    /// Gives the entities their solid triangles, and returns the world's.
    [[nodiscard]] TrianglePoints gather_solids();
    [[nodiscard]] TrianglePoints solid_points_of(const Part& part) const;
    void add_unseen_polygons(std::span<const glm::vec3> points, std::size_t entity);
    /// Adds the starts that are marked by a name or, if the level has none at all, finds one.
    void add_starts(std::span<const glm::vec3> points);

    const MapText& file_;
    double scale_;
    bool with_render_data_;
    MapData map_;
    std::vector<glm::vec3> points_;  ///< Three for each triangle.
    std::vector<Start> starts_;
    std::vector<Part> parts_;
    std::vector<MeshEntity> entities_;  ///< Of the world, only the polygons are kept here.
    std::size_t selected_ = world;
    std::map<std::string, std::uint32_t> image_files_;
    std::size_t bytes_read_ = 0;
};

[[nodiscard]] inline bool is_glb(std::string_view bytes) {
    return bytes.starts_with("glTF");
}

// These throw `Error`.
void read_gltf(std::string_view bytes, Import& import);
void read_obj(std::string_view text, Import& import);

}  // namespace strafelab
