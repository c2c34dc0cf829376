#pragma once

// What a map means: bodies, the entities that drive them, and places to start.
//
// `build_level` takes the `MapData` of any format. A `LevelBuilder` collects the static world and
// each entity's bodies and zones, as the classes in src/game/entities ask. Then it finds the spawn
// points and landmarks, and checks the map's logic. A `Level` never changes afterwards.

#include "collision/bodies.hpp"
#include "formats/common/map_data.hpp"
#include "level/landmarks.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

/// Why a polygon should stand out.
enum class Accent : std::uint8_t {
    none,
    mover,
    button,
    shootable,
    conveyor,
    ladder,
    slick,
    start,
    checkpoint,
    finish
};

/// A polygon to draw.
struct Side {
    Polygon polygon;
    BodyId body = 0;  ///< The body that it moves and vanishes with.
    Accent accent = Accent::none;
};

struct Sign {
    std::size_t line = 0;
    glm::vec3 origin{0.0F};
    float yaw = 0.0F;    ///< The way it faces.
    float pitch = 0.0F;  ///< -90 faces up.
    float width = 0.0F;
    std::string title;
    std::string message;  ///< Empty for a bare label.
    std::string cvars;    ///< The cvars that the sign suggests trying.
    std::string offer;    ///< Settings that one key applies, as .cfg text.
};

struct Spawn : Spot {
    EntityId entity = no_entity;  ///< It fires the spawn point's target, if there is one.
};

constexpr int most_tracks = 255;
constexpr int most_stages = 4095;

struct CourseMark {
    enum class Role : std::uint8_t {
        start,  ///< The clock starts when it is left.
        starting_gun,
        checkpoint,  ///< Must be passed, in order.
        split,       ///< May be passed.
        stage,       ///< May be passed, and counts if its number is the highest so far.
        finish,
        exit,
    };

    EntityId entity = no_entity;
    Role role = Role::finish;
    int order = 0;                 ///< Of a checkpoint: 1, 2, 3 and so on. Of a stage: its number.
    std::optional<Spot> resume{};  ///< Where the player comes back to after a fall.
    int track = 0;                 ///< 0 for the main course; the others are bonuses.
    bool is_from_zone_file = false;
    bool is_in_air = false;  ///< There is no floor at `resume`.
};

/// A level's race course.
struct Race {
    enum class Start : std::uint8_t { never, on_leaving_zone, by_starting_gun, on_first_move };

    Start start = Start::never;  ///< Of the main course or, if there is none, of the bonuses.
    int checkpoints = 0;
    std::vector<CourseMark> marks;  ///< In the order of the file.
    /// A timer's zones mark it. Such a course's start may be out of reach of the spawn points.
    bool has_timer = false;

    [[nodiscard]] Start start_of(int track) const {
        return track == 0 ? start : Start::on_leaving_zone;
    }

    /// The next track that has a start, or 0 after the last.
    [[nodiscard]] int track_after(int track) const {
        int next = 0;
        for (const CourseMark& mark : marks) {
            if (mark.role == CourseMark::Role::start && mark.track > track &&
                (next == 0 || mark.track < next)) {
                next = mark.track;
            }
        }
        return next;
    }
};

/// A box that the player can push. Its entity's body is only drawn.
struct LevelCrate {
    BodyId body = 0;
    Box box;
    float push_speed = 0.0F;
};

struct Level {
    std::string source;
    std::string hash;
    std::vector<std::string> old_hashes{};  ///< As in `MapData`.
    TimerZones zones{};                     ///< From a zone file, or marked by the player.
    std::string course_hash{};  ///< `hash` together with `zones`. Best times are kept by this.
    std::string format = "map";
    Dialect dialect = Dialect::quake;
    MapCounts counts;
    // These four are as in `MapData`.
    bool only_hulls_clip = false;
    std::optional<float> mesh_scale{};
    std::vector<std::string> files_beside{};
    std::vector<std::string> game_files{};
    std::vector<MapWarning> warnings;
    std::string note;  ///< Counts the entities that we do not run.
    LeftOut left_out;
    MapNodes nodes{};  ///< The nodes of a glTF file that are entities.

    Bodies bodies;
    std::vector<EntityId> owners{no_entity};  ///< The entity of each body.
    std::vector<Entity> entities;
    std::vector<std::vector<EntityId>> groups{{}};
    std::vector<std::string> group_names{""};  ///< Empty for a group that no name stands for.
    std::vector<BodyId> movers;      ///< The bodies that can change their place, in order.
    std::vector<LevelCrate> crates;  ///< In the order of their bodies.
    std::vector<std::string> keys;   ///< The names of the keys, as shown to the player.
    Box bounds;
    std::vector<Spawn> spawns;  ///< At least one.
    float gravity = 1.0F;       ///< A factor.
    Race race;
    bool has_volumes = false;  ///< Whether any zone changes movement, as a wind does.
    bool has_marks = false;    ///< Whether it has ladders or slick floors.
    bool has_weapons = false;  ///< Whether it hands out Quake III's.
    /// Whether it has anything like haste, which changes the player's own move.
    bool has_movement_items = false;

    std::vector<Landmark> landmarks;
    std::vector<Sign> signs;
    std::vector<Side> sides;
    RenderData render_data;  ///< Its polygons have become `sides`.

    /// Whether a `map-hash` that any release saved means this level.
    [[nodiscard]] bool has_hash(std::string_view saved) const {
        return saved == hash || std::ranges::count(old_hashes, saved) > 0;
    }
    [[nodiscard]] const World& still() const { return bodies.still(); }
    /// False for the static world, and for a body that is not the level's.
    [[nodiscard]] bool has_owner(BodyId body) const { return body != 0 && body < owners.size(); }
    [[nodiscard]] const Entity& owner_of(BodyId body) const { return entities[owners[body]]; }
};

enum class Purpose : std::uint8_t {
    simulate,
    draw,         ///< With `sides`, which cost time and memory.
    stand_still,  ///< Everything except doors and plats is made static, as it is at the start.
};

class LevelBuilder;

/// `add_entities` spawns the map's entities; game/entities/load.hpp passes ours. Throws `Error`.
[[nodiscard]] Level build_level(MapData map, Purpose purpose, void (*add_entities)(LevelBuilder&));

/// Notes on what the level lacks: the entities that are not run, and anything else that is left
/// out. Each note is a summary, a colon and the counts.
[[nodiscard]] std::vector<std::string> notes_of(const Level& level);

/// If the warning's line stands for a glTF node, gives one that names the node and has no line.
[[nodiscard]] MapWarning naming_node(const Level& level, MapWarning warning);

/// "FILE:LINE: MESSAGE" or, for a glTF node, "FILE: node 3 'Door': MESSAGE".
[[nodiscard]] std::string located_in(const Level& level, std::size_t line, std::string message);

/// Each as "FILE:LINE: MESSAGE".
[[nodiscard]] std::vector<std::string> warning_lines(const Level& level);

}  // namespace strafelab
