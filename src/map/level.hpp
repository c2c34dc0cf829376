#pragma once

// What a .map file means: solids, surfaces to draw, and the entities that we run.

#include <strafelab/world.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

/// Whose conventions a map follows for textures and entities.
enum class Dialect : std::uint8_t { quake, quake2, quake3 };

/// How a surface is drawn.
enum class Look : std::uint8_t { solid, sky, glass, water, slime, lava, portal, clip, trigger };

/// The colours that a mapper can ask for, with a texture called `lab/NAME`. `none` is by slope.
enum class Paint : std::uint8_t {
    none,
    white,
    dark,
    orange,
    yellow,
    green,
    teal,
    blue,
    violet,
    pink,
    glow
};

struct Corner {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};
};

/// A convex polygon, anticlockwise from the front.
struct Polygon {
    std::vector<Corner> corners;
    Look look = Look::solid;
    Paint paint = Paint::none;
    std::optional<std::size_t> mover;  ///< The one that it moves with.
};

struct Spot {
    glm::vec3 origin{0.0F};
    float yaw = 0.0F;
};

/// A door or a lift. It travels in a straight line between two offsets from where it is drawn.
struct Mover {
    World solids;
    Box bounds;
    glm::vec3 rest{0.0F};
    glm::vec3 away{0.0F};
    float speed = 100.0F;
    float wait = 3.0F;        ///< Seconds before it goes back; negative for never.
    std::optional<Box> zone;  ///< A player in here sends it away.
    bool is_lift = false;     ///< Stepping onto it sends it to its other end.
};

struct Trigger {
    enum class Kind : std::uint8_t {
        teleport,
        push,
        aimed_push,
        relay,
        deadly,
        start,
        checkpoint,
        finish
    };

    Kind kind = Kind::deadly;
    World volume;
    Box bounds;
    /// Where a teleporter leads, the top of an aimed push's arc, or where a course is resumed.
    Spot target;
    Dialect dialect = Dialect::quake;  ///< Whose kind of teleporter it is.
    glm::vec3 velocity{0.0F};          ///< Of a push.
    bool once = false;
    bool dormant = false;            ///< It works only just after a relay has fired it.
    std::vector<std::size_t> fires;  ///< The triggers that a relay wakes.
    int order = 0;                   ///< Of a checkpoint: 1, 2, 3 and so on.
};

struct Sign {
    std::size_t line = 0;
    glm::vec3 origin{0.0F};
    float yaw = 0.0F;    ///< The way it faces.
    float pitch = 0.0F;  ///< -90 faces up.
    float width = 0.0F;
    std::string title;
    std::string message;  ///< Empty for a bare label.
    std::string cvars;    ///< The ones to try here.
    std::string offer;    ///< Settings that one key applies, as .cfg text.
};

struct MapWarning {
    std::size_t line = 0;
    std::string message;
};

/// What the file holds, as written.
struct MapCounts {
    std::size_t entities = 0;
    std::size_t brushes = 0;
    std::size_t patches = 0;
};

struct Level {
    std::string source;
    std::string hash;
    Dialect dialect = Dialect::quake;
    MapCounts counts;
    std::vector<MapWarning> warnings;
    std::string note;  ///< Counts the entities that we do not run.

    World world;
    Box bounds;
    std::vector<Spot> spawns;  ///< At least one.
    std::vector<Mover> movers;
    std::vector<Trigger> triggers;
    int checkpoints = 0;
    std::vector<Sign> signs;
    std::vector<Polygon> surfaces;
};

/// Surfaces cost time and memory that a simulation has no use for.
enum class Purpose : std::uint8_t { simulate, draw };

// Both throw `Error`.
[[nodiscard]] Level parse_level(std::string_view text, std::string_view source, Purpose purpose);
[[nodiscard]] Level load_level(const std::filesystem::path& file, Purpose purpose);

/// Each as "FILE:LINE: MESSAGE".
[[nodiscard]] std::vector<std::string> warning_lines(const Level& level);

}  // namespace strafelab
