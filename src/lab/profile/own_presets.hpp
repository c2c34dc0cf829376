#pragma once

#include "config/tuning.hpp"
#include "lab/profile/notices.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace strafelab {

/// A preset that was replaced or deleted, or a set that another took the place of.
struct PresetBackup {
    std::string name;
    std::filesystem::path file;
    std::optional<Tuning> tuning;  ///< None if the file cannot be read.
};

/// The folder of the user's presets. Names ignore case. Nothing here destroys a tuning: what is
/// replaced or deleted becomes a backup. Whatever changes a file throws `Error` if it cannot.
class OwnPresets {
public:
    explicit OwnPresets(std::filesystem::path folder) : folder_(std::move(folder)) {}

    [[nodiscard]] std::vector<std::string> names() const;

    /// Those that can be read.
    [[nodiscard]] std::map<std::string, Tuning> all() const;
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view name) const;

    /// The newest first.
    [[nodiscard]] std::vector<PresetBackup> backups() const;

    /// Returns whether it replaced a different preset of that name.
    [[nodiscard]] bool save(std::string_view name, const Tuning& tuning) const;
    void rename(std::string_view from, std::string_view to) const;
    void remove(std::string_view name) const;

    /// Takes the name of a backup's file, or of a preset for its newest backup. Returns the
    /// preset's name.
    [[nodiscard]] std::string restore(std::string_view name) const;

    /// Makes a backup of a set that is about to be overwritten, and says so, unless a preset or
    /// another backup has the same cvars.
    void back_up_set(char letter, const Tuning& tuning, Notices& notices) const;

private:
    [[nodiscard]] std::filesystem::path require(std::string_view name) const;

    /// The file that has that name, or would have it. Throws `Error` for a name that is not
    /// allowed.
    [[nodiscard]] std::filesystem::path file_for(std::string_view name) const;

    std::filesystem::path folder_;
};

/// The tuning in a .cfg file. Skipped lines become notices. Throws `Error`.
[[nodiscard]] Tuning read_tuning(const std::filesystem::path& file, Notices& notices);

}  // namespace strafelab
