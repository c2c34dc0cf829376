#pragma once

// Run files. One format serves as input script, recording, ghost and reference trace; see
// docs/runs.md. The reader (with `cells`, `comments` and `directives`) turns text into a `Run`, and
// `RunBuilder` and `RunWriter` go the other way. `Playback` simulates a run from its start, one
// tick at a time. `Timeline` adds seeking, and is what replays, ghosts, plots and the coach read.

#include "config/config.hpp"
#include "run/snapshot.hpp"

#include <strafelab/error.hpp>

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace strafelab {

constexpr int run_format_version = 3;
constexpr std::size_t run_limit_mib = 1024;

struct ResultColumn {
    std::string_view name;
    float tolerance;  ///< How far `verify` lets it differ.
};

constexpr std::array<ResultColumn, 9> result_columns{{{"x", 0.25F},
                                                      {"y", 0.25F},
                                                      {"z", 0.25F},
                                                      {"vx", 1.0F},
                                                      {"vy", 1.0F},
                                                      {"vz", 1.0F},
                                                      {"ground", 0.0F},
                                                      {"roll", 0.02F},
                                                      {"bob", 0.05F}}};

/// The values of `result_columns` after a tick. One that the file lacks is NaN.
using Results = std::array<float, result_columns.size()>;

[[nodiscard]] bool has_origin(const Results& results);

/// The player, with the origin, velocity and ground that the results state.
[[nodiscard]] Player with_results(Player player, const Results& results);

[[nodiscard]] Results results_of(const Snapshot& snapshot, const Command& command,
                                 const Settings& settings);

struct Row {
    Input input;
    Results results{};
    std::size_t line = 0;
};

/// A `#` line that changes the game.
struct Directive {
    enum class Kind { preset, set, start, velocity, event, state };

    Kind kind = Kind::set;
    std::string text;     ///< What follows the keyword.
    std::size_t row = 0;  ///< It applies just before this one.
    std::size_t line = 0;
    /// If the reader added it to keep an older run replaying: the preset that it corrects, or empty
    /// for any.
    std::optional<std::string> migrates{};
};

constexpr std::array<std::string_view, 6> directive_names{"preset",   "set",   "start",
                                                          "velocity", "event", "state"};

/// Which best time a lap is ranked with, besides its map and its cvars.
struct LapCategory {
    int track = 0;
    bool used_launcher = false;  ///< A blast of the lab's own launcher moved the player.

    /// Such as "bonus-2 launcher"; empty for a plain lap of the main course.
    [[nodiscard]] std::string text() const {
        const std::string bonus = track > 0 ? "bonus-" + std::to_string(track) : "";
        return used_launcher ? bonus + (track > 0 ? " " : "") + "launcher" : bonus;
    }

    auto operator<=>(const LapCategory&) const = default;
};

struct Run {
    std::string source;
    std::optional<std::filesystem::path> map;  ///< None for the demo level; see `school_name`.
    std::size_t map_line = 0;
    std::string map_hash;
    float mesh_scale = default_mesh_scale;  ///< Counts only if the map is a mesh file.
    std::optional<double> lap_time;         ///< Seconds, if it is a best time.
    LapCategory lap_category{};
    TimerZones zones{};  ///< Those that it was played with. See `zones_for`.
    std::vector<Directive>
        directives;           ///< In order. Before row 0 come preset, then sets, then the rest.
    bool has_sprint = false;  ///< Whether it has that column, which needs `sv_sprint`.
    bool has_up_and_msec = false;  ///< Whether it has either of those columns.
    bool has_weapon = false;       ///< Whether it has that column.
    std::vector<Row> rows;
    std::vector<std::string> warnings;
};

/// The zones to play a run with. None for a typed one that gives none: it gets the map's zone file.
[[nodiscard]] inline std::optional<TimerZones> zones_for(const Run& run) {
    return run.zones.empty() && run.map_hash.empty() ? std::nullopt : std::optional{run.zones};
}

/// Notes in the run that it is played on this level.
inline void set_run_level(Run& run, const Level& level) {
    run.map_hash = level.hash;
    run.zones = level.zones;
    run.has_weapon = run.has_weapon || level.has_weapons;
}

/// Quake III's numbers for the weapons, in the order of `Weapon`. The column `weapon` and the
/// command of that name use them.
constexpr std::array<int, weapon_count> weapon_numbers{0, 5, 4, 8};

/// A relative map is taken from the folder of `file`. Both throw `Error`.
[[nodiscard]] Run parse_run(std::string_view text, const std::filesystem::path& file);
[[nodiscard]] Run read_run(const std::filesystem::path& file);

using RowVisitor = std::function<void(const Row&)>;

/// As `parse_run`, but it hands each row to `visit` and keeps none.
Run scan_run(std::string_view text, const std::filesystem::path& file, const RowVisitor& visit);

/// A `#` line of any kind, in plain form.
struct HashLine {
    std::string text;
    std::size_t row = 0;  ///< How many rows stand before it.
    std::size_t line = 0;
};

/// All of a run file but its rows, for writing it out again.
struct RunOutline {
    Run run;
    std::vector<HashLine> hash_lines;  ///< In order, without the version's.
    std::string header;                ///< Names the commands, and the results that the file has.
};

[[nodiscard]] RunOutline outline_run(std::string_view text, const std::filesystem::path& file);

/// Gives each row as plain CSV in the columns of `RunOutline::header`, with the file's own digits.
void scan_row_texts(std::string_view text, const std::filesystem::path& file,
                    const std::function<void(std::string_view)>& visit);

[[nodiscard]] Error too_long_for_memory(const std::filesystem::path& file);

/// The text of a run with all its results. A map inside `folder` is named relative to it.
[[nodiscard]] std::string run_text(const Run& run, const std::filesystem::path& folder = {});
void save_run(const Run& run, const std::filesystem::path& file);

}  // namespace strafelab
