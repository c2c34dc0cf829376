#pragma once

// The panel's lists of the user's saved files.

#include "lab/features/best_times.hpp"
#include "lab/lab.hpp"
#include "run/summary.hpp"
#include "ui/theme.hpp"

#include <map>

namespace strafelab {

/// Tells when to look at the disk again, which is once a second and not every frame.
class Refresh {
public:
    [[nodiscard]] bool is_due();

    /// For when a file has just been changed.
    void hurry() { last_.reset(); }

private:
    std::optional<double> last_;
};

/// The user's presets, to choose, rename or delete, and their backups, to restore.
class PresetList {
public:
    void draw(Lab& lab, const Theme& theme);
    void on_saved() { refresh_.hurry(); }

private:
    void draw_preset(Lab& lab, const Theme& theme, const std::string& name);
    void draw_backup(Lab& lab, const Theme& theme, std::size_t index);
    void run(Lab& lab, const Words& command);

    Refresh refresh_;
    std::vector<std::string> names_;
    std::vector<PresetBackup> backups_;
    std::vector<std::string> backup_titles_;
    std::string renamed_;  ///< The preset whose name is being edited.
    std::string new_name_;
    bool needs_focus_ = false;
};

/// Best times and recordings, to watch or race.
class RunList {
public:
    void draw_best_times(Lab& lab, const Theme& theme);
    void draw_recordings(Lab& lab, const Theme& theme);

private:
    /// Null if the file cannot be read, or has not been yet.
    const RunSummary* summary(const std::filesystem::path& file);

    Refresh refresh_times_;
    BestTimes best_time_files_;
    std::vector<BestTime> best_times_;

    Refresh refresh_recordings_;
    std::vector<std::filesystem::path> recordings_;
    std::map<std::filesystem::path,
             std::pair<std::filesystem::file_time_type, std::optional<RunSummary>>>
        summaries_;
    bool may_read_ = false;  ///< Only one file is read in a frame.
};

/// On the web, where there is no other way to them: the files that were kept when they were
/// replaced or could not be read, and the maps that recordings keep.
class KeptFileList {
public:
    void draw(Lab& lab, const Theme& theme);

private:
    Refresh refresh_;
    std::vector<std::filesystem::path> files_;
};

/// Buttons to watch and to race the run at that path, and room beside them.
void run_buttons(Lab& lab, const std::string& path, bool can_race = true);

}  // namespace strafelab
