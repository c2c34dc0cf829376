#include "ui/file_lists.hpp"

#include "base/text.hpp"
#include "lab/console/commands.hpp"
#include "lab/features/recorder.hpp"
#include "lab/features/records.hpp"
#include "lab/session/map_choice.hpp"

#include <fmt/format.h>

#include <utility>

namespace strafelab {
namespace {

/// Only on the web.
void download_button(Lab& lab, const std::filesystem::path& file) {
    if (!lab.host.download) {
        return;
    }
    if (ImGui::Button("Download")) {
        lab.notices.attempt([&] {
            lab.host.download(file.filename().string(), Files::disk().bytes(file, run_limit_mib));
        });
    }
    ImGui::SameLine();
}

/// It asks first. Returns whether the file has been deleted.
bool delete_button(Lab& lab, const std::filesystem::path& file) {
    bool is_deleted = false;
    if (ImGui::Button("x")) {
        ImGui::OpenPopup("delete");
    }
    if (ImGui::BeginPopup("delete")) {
        if (ImGui::Selectable("Delete it for good")) {
            lab.notices.attempt([&] { is_deleted = std::filesystem::remove(file); });
        }
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    return is_deleted;
}

}  // namespace

bool Refresh::is_due() {
    // A change of scale starts ImGui's clock again.
    if (last_ && std::abs(ImGui::GetTime() - *last_) < 1.0) {
        return false;
    }
    last_ = ImGui::GetTime();
    return true;
}

void PresetList::run(Lab& lab, const Words& command) {
    execute_statement(lab, command);
    refresh_.hurry();
}

void PresetList::draw_preset(Lab& lab, const Theme& theme, const std::string& name) {
    if (renamed_ == name) {
        if (std::exchange(needs_focus_, false)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-1.0F);
        if (text_box("##name", "The new name, and then Enter", new_name_) && !new_name_.empty()) {
            run(lab, {"renamepreset", name, new_name_});
        }
        if (ImGui::IsItemDeactivated()) {
            renamed_.clear();
        }
        return;
    }
    if (ImGui::Button("Play")) {
        run(lab, {"preset", name});
    }
    ImGui::SameLine();
    if (ImGui::Button("Rename")) {
        renamed_ = name;
        new_name_.clear();
        needs_focus_ = true;
    }
    ImGui::SameLine();
    if (ImGui::Button("Delete")) {
        run(lab, {"deletepreset", name});
    }
    tooltip(theme, "It can be restored.");
    ImGui::SameLine();
    label(one_line(name), name == lab.config().own_preset ? ink::accent : ink::text);
}

void PresetList::draw_backup(Lab& lab, const Theme& theme, std::size_t index) {
    const PresetBackup& backup = backups_[index];
    if (ImGui::Button("Restore")) {
        run(lab, {"restorepreset", backup.file.filename().string()});
    }
    ImGui::SameLine();
    download_button(lab, backup.file);
    if (delete_button(lab, backup.file)) {
        refresh_.hurry();
    }
    label(one_line(backup.name));
    ImGui::SameLine();
    label(backup_titles_[index], ink::dim);
    if (backup.tuning && ImGui::IsItemHovered()) {
        tooltip(theme, brief_cfg(*backup.tuning));
    }
}

void PresetList::draw(Lab& lab, const Theme& theme) {
    if (refresh_.is_due()) {
        names_ = lab.profile.presets().names();
        backups_ = lab.profile.presets().backups();
        backup_titles_.clear();
        for (const PresetBackup& backup : backups_) {
            backup_titles_.push_back(backup.tuning ? lab.tuner.title_of(*backup.tuning)
                                                   : "cannot be read");
        }
    }
    for (const std::string& name : names_) {
        ImGui::PushID(name.c_str());
        draw_preset(lab, theme, name);
        ImGui::PopID();
    }
    if (!backups_.empty()) {
        label("Replaced or deleted, the newest first", ink::dim);
    }
    for (std::size_t index = 0; index < backups_.size(); ++index) {
        ImGui::PushID(backups_[index].file.string().c_str());
        draw_backup(lab, theme, index);
        ImGui::PopID();
    }
}

void run_buttons(Lab& lab, const std::string& path, bool can_race) {
    if (ImGui::Button("Watch")) {
        execute_statement(lab, {"replay", path});
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!can_race);
    if (ImGui::Button("Race")) {
        execute_statement(lab, {"ghost", path});
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
}

void RunList::draw_best_times(Lab& lab, const Theme& theme) {
    if (refresh_times_.is_due()) {
        best_times_ = best_time_files_.list(lab.profile, lab.tuner, lab.session.map());
    }
    std::string_view map;
    for (const BestTime& time : best_times_) {
        if (std::exchange(map, time.map_name) != time.map_name) {
            heading(theme, "Best times on " + time.map_name);
        }
        ImGui::PushID(time.file.string().c_str());
        run_buttons(lab, time.file.string(), time.is_of_open_map);
        download_button(lab, time.file);
        label(fmt::format("{}   {}", clock_text(time.seconds), time.tuning_name));
        if (ImGui::IsItemHovered()) {
            tooltip(theme, brief_cfg(time.tuning));
        }
        ImGui::PopID();
    }
}

const RunSummary* RunList::summary(const std::filesystem::path& file) {
    std::error_code ignored;
    const std::filesystem::file_time_type written = std::filesystem::last_write_time(file, ignored);
    auto& [read_at, summary] = summaries_[file];
    if (read_at != written && std::exchange(may_read_, false)) {
        read_at = written;
        summary.reset();
        Notices problems;  // Watching it will say what is wrong.
        problems.attempt([&file, &found = summary] { found = summary_of(file); });
    }
    return summary ? &*summary : nullptr;
}

void RunList::draw_recordings(Lab& lab, const Theme& theme) {
    if (refresh_recordings_.is_due()) {
        recordings_ = lab.profile.recordings();
    }
    may_read_ = true;
    for (const std::filesystem::path& file : recordings_) {
        const bool is_being_recorded = file == lab.feature<Recorder>().file();
        const RunSummary* const run =
            !is_being_recorded && ImGui::IsRectVisible(im(theme.px(1, 48))) ? summary(file)
                                                                            : nullptr;
        ImGui::PushID(file.string().c_str());
        run_buttons(lab, file.string(),
                    run == nullptr ||
                        is_same_map(run->map, run->map_hash, lab.session.map().level()));
        download_button(lab, file);
        // The web page has no other way to delete a run.
        if (lab.host.download && delete_button(lab, file)) {
            lab.notices.attempt(
                [&file] { std::filesystem::remove_all(Recorder::map_folder_for(file)); });
            refresh_recordings_.hurry();
        }
        label(one_line(file.stem().string()));
        label(run != nullptr ? fmt::format("{}{} on {}", clock_text(run->seconds),
                                           run->seconds < 60.0 ? " s" : "", map_name(run->map))
                             : (is_being_recorded ? "recording" : ""),
              ink::dim);
        ImGui::PopID();
    }
}

void KeptFileList::draw(Lab& lab, const Theme& theme) {
    if (refresh_.is_due()) {
        files_ = lab.profile.kept_files();
        for (const std::filesystem::path& run : lab.profile.recordings()) {
            std::ranges::move(files_below(Recorder::map_folder_for(run)),
                              std::back_inserter(files_));
        }
    }
    if (!files_.empty()) {
        heading(theme, "Kept files");
    }
    for (const std::filesystem::path& file : files_) {
        ImGui::PushID(file.string().c_str());
        download_button(lab, file);
        if (delete_button(lab, file)) {
            refresh_.hurry();
        }
        label(one_line(lab.notices.shown(file.string())));
        ImGui::PopID();
    }
}

}  // namespace strafelab
