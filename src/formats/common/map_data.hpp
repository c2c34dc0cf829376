#pragma once

#include "base/text.hpp"
#include "collision/hull.hpp"
#include "formats/common/render_data.hpp"
#include "formats/common/timer_zone.hpp"

#include <strafelab/world.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

struct MapWarning {
    std::size_t line = 0;
    std::string message;
};

/// How many of each kind of thing were left out of a map. A key is a plural, such as "solid props".
using LeftOut = std::map<std::string, std::size_t>;

/// What the file holds, as written.
struct MapCounts {
    std::size_t entities = 0;
    std::size_t brushes = 0;
    std::size_t patches = 0;
    std::size_t models = 0;    ///< In a .map, the entities that have brushes or patches.
    std::size_t faces = 0;     ///< In a .map, those of its brushes, and one for each patch.
    std::size_t textures = 0;  ///< In a .map, the different names.
};

struct Property {
    std::size_t line = 0;
    std::string key;  ///< In lower case, but for a `multi_manager`, whose keys are names.
    std::string value;
};

/// Whether a key of a `multi_manager` means what it does anywhere else.
[[nodiscard]] inline bool is_usual_key(std::string_view key) {
    return key == "classname" || key == "origin" || key == "targetname" || key == "spawnflags" ||
           key == "wait" || key.starts_with("_tb_");
}

/// Whether the class is that of a player's start, in any of the games.
[[nodiscard]] inline bool is_spawn_class(std::string_view name) {
    return (name.starts_with("info_player_") && !contains(name, "intermission")) ||
           contains(name, "player_start") || contains(name, "player_spawn") ||
           name.starts_with("spawn_") ||
           (name.starts_with("team_") && (name.ends_with("spawn") || name.ends_with("player")));
}

/// A glTF file has no useful lines, so there the `line` of an entity, a key or a warning stands for
/// a node.
struct MapNode {
    std::size_t index = 0;
    std::string name;

    [[nodiscard]] std::size_t line() const { return index + 1; }
    /// Such as "node 3 'Door'".
    [[nodiscard]] std::string title() const {
        return "node " + std::to_string(index) + (name.empty() ? "" : " " + in_quotes(name));
    }
};

/// By their `line`.
using MapNodes = std::map<std::size_t, MapNode>;

struct MapEntity {
    std::size_t line = 0;
    std::string classname;  ///< In lower case.
    std::vector<Property> properties;
    std::optional<std::size_t> model{};

    /// Of a repeated key the last counts, as in Quake. Null if there is none.
    [[nodiscard]] const Property* find(std::string_view key) const {
        const auto last = std::find_if(properties.rbegin(), properties.rend(),
                                       [key](const Property& p) { return p.key == key; });
        return last == properties.rend() ? nullptr : &*last;
    }

    /// Empty if there is no such key.
    [[nodiscard]] std::string_view text(std::string_view key) const {
        const Property* property = find(key);
        return property != nullptr ? property->value : std::string_view{};
    }
};

/// A convex piece of a model. Its contents are what its textures say, and may be `empty`.
struct Solid {
    Brush brush;
    glm::vec3 current{0.0F};  ///< The way it flows, from -1 to 1 on each axis.
};

/// Three points for each triangle.
using TrianglePoints = std::vector<glm::vec3>;

[[nodiscard]] inline Mesh mesh_of(const TrianglePoints& points) {
    std::vector<std::uint32_t> indices(points.size());
    std::iota(indices.begin(), indices.end(), 0U);
    return Mesh{points, indices};
}

/// The geometry of one entity, in world coordinates.
struct MapModel {
    std::vector<Solid> solids;
    std::optional<glm::vec3> pivot;    ///< The middle of its `origin` brush, or its node's origin.
    std::vector<MapWarning> warnings;  ///< Of what was skipped.
    /// If set, `solids` is only used for boxes that match no hull.
    std::optional<Hulls> hulls{};
    std::vector<Mesh> meshes{};  ///< Only the world has any.
    /// For any other entity of a mesh file: the triangles of each of its nodes. None is empty.
    std::vector<TrianglePoints> objects{};
};

/// A model that a Source map places in the world, and that is solid.
struct StaticProp {
    std::string model;  ///< The name of its .mdl file.
    glm::vec3 origin{0.0F};
    glm::vec3 angles{0.0F};
    float scale = 1.0F;
    bool is_box = false;  ///< Its shape is the model's bounds, and not its .phy file.
};

/// What every reader produces, whatever the format: the entities' keys, and the geometry. It says
/// nothing of what the entities do; src/level decides that.
struct MapData {
    std::string source;
    std::string hash;
    /// What releases 1.0 and 1.1 called this map, where that differs: the hash of a .map's text.
    std::vector<std::string> old_hashes{};
    std::string format = "map";  ///< Or a compiled one's magic and version, such as "ibsp46".
    Dialect dialect = Dialect::quake;
    MapCounts counts;
    std::vector<MapEntity> entities;  ///< At least one; the first is the world.
    std::vector<MapModel> models;
    /// Any clip brushes survive only in the hulls, so a box of another size passes through them.
    bool only_hulls_clip = false;
    std::optional<float> mesh_scale{};  ///< For a mesh file: the length of one of its units.
    /// The files that a mesh file refers to, relative to its folder.
    std::vector<std::string> files_beside{};
    /// The files of its game that play depends on, such as its props' shapes.
    std::vector<std::string> game_files{};
    MapNodes nodes{};
    LeftOut left_out{};
    std::vector<StaticProp> props{};  ///< `read_map` has added their shapes to the world's model.
    TimerZones zones{};               ///< These are not in the map's own file.
    RenderData render_data;           ///< Empty unless it was asked for, but for its `packed`.
};

}  // namespace strafelab
