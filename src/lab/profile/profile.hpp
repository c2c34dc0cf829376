#pragma once

// What the player keeps between visits. `Profile` reads and writes the files, `Tuner` holds the
// config in use and its `TuningHistory`, and `Autosave` writes the tuner's changes to the profile.

#include "config/config.hpp"
#include "lab/profile/own_presets.hpp"
#include "lab/profile/tuning_history.hpp"
#include "run/run.hpp"

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace strafelab {

/// The files in the user's config folder. Whatever saves throws `Error` if it cannot.
class Profile {
public:
    /// `is_command` says which `bind` lines are ours.
    Profile(std::filesystem::path folder, IsCommand is_command)
        : folder_(std::move(folder)), is_command_(is_command) {}

    /// What a script that changes `config` may use beyond cvars: `bind`, `unbind`, and the user's
    /// own presets in `preset` and `reset`.
    [[nodiscard]] Script::Commands config_commands(Config& config, Notices& notices) const;

    // A bad line in these two files is skipped; the file is kept aside, and the player is told.
    // `change` gets what the file holds now, since another window may have saved it.

    [[nodiscard]] Config load_config(Notices& notices) const;
    void change_config(const std::function<void(Config&)>& change, Notices& notices) const;

    [[nodiscard]] std::optional<Tuning> load_set_b(Notices& notices) const;
    void save_set_b(const Tuning& tuning, Notices& notices) const;

    /// A file that cannot be read is kept aside, and the player is told.
    [[nodiscard]] std::optional<TuningHistory> load_history(Notices& notices) const;
    void save_history(const TuningHistory& history) const;

    [[nodiscard]] OwnPresets presets() const { return OwnPresets{folder_ / "presets"}; }

    /// The settings, recordings and best times that were replaced or could not be read.
    [[nodiscard]] std::vector<std::filesystem::path> kept_files() const;

    /// The newest first.
    [[nodiscard]] std::vector<std::filesystem::path> recent_maps() const;
    void remember_map(const std::filesystem::path& map) const;

    /// The names of the lessons that have been passed. Adding keeps those that the file has.
    [[nodiscard]] std::set<std::string> school_marks(Notices& notices) const;
    void add_school_marks(std::set<std::string> marks, Notices& notices) const;

    /// Where the zones that the player has marked on a map are kept. They are found again if the
    /// map is edited or if it is moved, but not for another map that only has the same name.
    [[nodiscard]] std::filesystem::path zone_file(const std::filesystem::path& map,
                                                  std::string_view map_hash) const;

    /// The preset that the player chose for a map of this name; empty if there is none.
    [[nodiscard]] std::string preset_for(const std::filesystem::path& map) const;
    void set_preset_for(const std::filesystem::path& map, std::string_view preset) const;

    /// The newest first.
    [[nodiscard]] std::vector<std::filesystem::path> recordings() const;

    /// A name that no recording has yet. Its folder exists.
    [[nodiscard]] std::filesystem::path new_recording() const;

    [[nodiscard]] std::filesystem::path best_run(std::string_view map_hash, const Tuning& tuning,
                                                 const LapCategory& category = {}) const;

    [[nodiscard]] std::vector<std::filesystem::path> best_runs() const;

    /// For these cvars, on every map.
    [[nodiscard]] std::vector<std::filesystem::path> best_runs(const Tuning& tuning) const;

private:
    std::filesystem::path folder_;
    IsCommand is_command_;
};

}  // namespace strafelab
