#pragma once

// The games' own demos. Each format has one reader, which fills a `Demo` through a `DemoBuilder`.
// path.hpp turns one of its parts into a `Timeline` or a `Run`, and follow.hpp tests our movement
// against it. docs/demos.md says what each format holds.

#include "game/tuning.hpp"

#include <glm/vec3.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace strafelab {

constexpr std::size_t demo_limit_mib = 512;
constexpr std::size_t most_demo_frames = 3'000'000;

enum class DemoFormat : std::uint8_t { quake, qwd, mvd, quake2, quake3, goldsrc, source };

/// A command as the game's client sent it. Its speeds are in the game's own units.
struct DemoCommand {
    float pitch = 0.0F;
    float yaw = 0.0F;
    float forward = 0.0F;
    float side = 0.0F;
    float up = 0.0F;
    std::uint8_t milliseconds = 0;
    bool jump = false;
    bool crouch = false;
    bool fire = false;
};

/// Why the movement rules alone cannot explain a step, if the demo tells.
enum class Disturbance : std::uint8_t {
    none,
    other_player,
    hurt,
    pad,
    mover,
    lost_commands,
    teleport,
    dead
};

/// What Quake III records of its movement's memory.
struct ArenaState {
    std::int32_t command_time = 0;  ///< Milliseconds.
    std::int32_t last_jump = 0;     ///< The command time of it, in Quake Live.
    std::int16_t timer = 0;
    std::uint16_t move_flags = 0;
    std::uint8_t key_direction = 0;
};

/// One player at one moment.
struct DemoFrame {
    double time = 0.0;       ///< Seconds, as stored.
    glm::vec3 origin{0.0F};  ///< Ours: 24 above the feet.
    glm::vec3 velocity{0.0F};
    float pitch = 0.0F;
    float yaw = 0.0F;
    /// The last of `DemoPart::commands` that has been played; negative for none.
    std::int32_t command = -1;
    float gravity = 0.0F;    ///< 0 if it is the tuning's.
    float max_speed = 0.0F;  ///< The same.
    ArenaState arena{};
    std::optional<bool> on_ground{};
    bool crouched = false;
    Disturbance disturbance = Disturbance::none;
};

/// How a format stores a number.
struct Precision {
    enum class Rounding : std::uint8_t { nearest, toward_zero, unknown };

    float step = 0.0F;  ///< 0 for a float.
    Rounding rounding = Rounding::nearest;
};

/// One player's way through one level.
struct DemoPart {
    std::string map;  ///< A name, with no folder or ending.
    int level = 1;    ///< Which of the file's levels it is.
    int slot = 0;
    std::string player{};  ///< Their name, if the demo has it.
    Tuning tuning{};
    std::vector<DemoFrame> frames{};
    std::vector<DemoCommand> commands{};

    bool has_velocity = true;
    Precision origin_precision{};
    Precision velocity_precision{};
    float angle_step = 360.0F / 65536.0F;  ///< Degrees, in which the client sent its view.
    bool has_fixed_ticks = false;          ///< In Quake III: every tick has the tuning's length.
    std::string why_no_proof{};            ///< Empty if its steps can be followed.

    [[nodiscard]] double seconds() const { return frames.back().time - frames.front().time; }
};

struct Demo {
    std::string source;
    DemoFormat format = DemoFormat::quake;
    int protocol = 0;
    std::vector<DemoPart> parts{};  ///< At least one, each with at least two frames.
    std::vector<std::string> warnings{};
};

/// Both throw `Error`. The file's name tells most formats apart.
[[nodiscard]] Demo parse_demo(std::string_view bytes, const std::filesystem::path& file);
[[nodiscard]] Demo read_demo(const std::filesystem::path& file);

/// Which part the user wants.
struct PartChoice {
    std::optional<int> level{};
    std::optional<std::string> player{};  ///< A name or a slot.
};

/// Where the choice leaves several, it takes the first player of the longest level. Throws `Error`,
/// with a list of the parts, if it leaves none.
[[nodiscard]] std::size_t choose_part(const Demo& demo, const PartChoice& choice);

/// Such as "level 1, dm4: player 2, Ann, 602 s".
[[nodiscard]] std::string part_title(const DemoPart& part);

/// A line for each part.
[[nodiscard]] std::string list_of_parts(const Demo& demo);

}  // namespace strafelab
