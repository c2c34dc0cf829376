#pragma once

#include "formats/textures/material_set.hpp"
#include "lab/profile/notices.hpp"
#include "run/levels.hpp"
#include "run/run.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <utility>

namespace strafelab {

/// Notices when a file has been saved. It looks at the path and not at the open file, so an editor
/// that saves by renaming is seen too.
class FileWatch {
public:
    explicit FileWatch(std::filesystem::path file)
        : file_(std::move(file)), seen_(stamp()), reported_(seen_) {}

    /// True once for each change, when the file has stayed the same for a moment.
    bool changed_after(double seconds) {
        constexpr double interval = 0.05;
        waited_ += seconds;
        if (waited_ < interval) {
            return false;
        }
        waited_ = 0.0;
        const Stamp before = std::exchange(seen_, stamp());
        return seen_ == before && std::exchange(reported_, seen_) != seen_;
    }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    [[nodiscard]] Stamp stamp() const {
        std::error_code ignored;
        return {std::filesystem::last_write_time(file_, ignored),
                std::filesystem::file_size(file_, ignored)};
    }

    std::filesystem::path file_;
    Stamp seen_;
    Stamp reported_;
    double waited_ = 0.0;
};

/// A level, the file that it came from, and a watch on that file.
class OpenMap {
public:
    /// None is the demo level, and `school_name` the school. `hash` chooses among the versions of
    /// those two. What the map's own folder or archive lacks is looked for in `dropped`. `zones`
    /// replace those of its zone file. Throws `Error`.
    explicit OpenMap(std::optional<std::filesystem::path> file,
                     float mesh_scale = default_mesh_scale, std::string_view hash = {},
                     Files dropped = {}, std::optional<TimerZones> zones = std::nullopt);

    [[nodiscard]] const std::optional<std::filesystem::path>& file() const { return file_; }
    [[nodiscard]] bool is_built_in() const { return is_built_in_map(file_); }
    [[nodiscard]] const MapText& text() const { return *text_; }
    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] const std::shared_ptr<const Level>& shared_level() const { return level_; }

    /// The level to draw. It plays as `level` does, and has the look that `redraw` last gave it.
    [[nodiscard]] const std::shared_ptr<const Level>& drawn_level() const { return drawn_level_; }

    /// The maps that are opened from this one get these too.
    [[nodiscard]] const Files& dropped_files() const { return dropped_; }
    void set_dropped_files(Files dropped) { dropped_ = std::move(dropped); }

    /// Looks for the map's textures and light again. Returns whether its look has changed. Throws
    /// `Error`.
    bool redraw();

    /// Null if the map has no textures of its own.
    [[nodiscard]] std::shared_ptr<const MaterialSet> material_set() const {
        return material_set_->has_textures ? material_set_ : nullptr;
    }

    /// A mesh file opened again at another scale; else the same. Throws `Error`.
    [[nodiscard]] OpenMap at_scale(float mesh_scale) const;

    /// The same map with these zones or, for none, with those of its zone file. Throws `Error`.
    [[nodiscard]] OpenMap with_zones(std::optional<TimerZones> zones) const;
    /// Whether a run or the player has given it its zones.
    [[nodiscard]] bool has_given_zones() const { return zones_.has_value(); }

    /// The map that a run was recorded on: this one, if it is that. Throws `Error`.
    [[nodiscard]] OpenMap map_of(const Run& run) const;

    /// Reports the level's warnings, the entities that are not run, and the missing textures.
    void report_problems(Notices& notices) const;

    /// The new version, once the file or one that it names has been saved with changes. Throws
    /// `Error` if it is bad.
    [[nodiscard]] std::optional<OpenMap> saved_after(double seconds);

    /// Why the last save could not be loaded; empty if it could.
    [[nodiscard]] const std::string& error() const { return error_; }
    void set_error(std::string error) { error_ = std::move(error); }

private:
    std::optional<std::filesystem::path> file_;
    std::optional<FileWatch> watch_;  ///< Begun before loading, so that no save is missed.
    std::vector<FileWatch> watches_beside_;
    float mesh_scale_;
    Files dropped_;
    std::optional<TimerZones> zones_;
    std::shared_ptr<const MapText> text_;
    std::shared_ptr<const Level> level_;
    std::shared_ptr<const Level> drawn_level_;
    std::shared_ptr<const MaterialSet> material_set_;
    std::string error_;
};

}  // namespace strafelab
