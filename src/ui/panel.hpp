#pragma once

#include "lab/lab.hpp"
#include "lab/profile/tuner.hpp"
#include "ui/curves.hpp"
#include "ui/file_lists.hpp"
#include "ui/key_editor.hpp"
#include "ui/theme.hpp"

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace strafelab {

/// The tabs in which everything is tuned, measured, compared and kept.
class Panel {
public:
    void draw(Lab& lab, const Theme& theme, Layout& layout);

    KeyEditor key_editor;

private:
    void draw_header(Lab& lab, const Theme& theme);
    void draw_tune(Lab& lab, const Theme& theme);
    void draw_measure(Lab& lab, const Theme& theme);
    void draw_skilled_gap(const Config& config, const Theme& theme);
    void draw_compare(Lab& lab, const Theme& theme);
    void draw_exports(Lab& lab, const Theme& theme);
    void draw_maps(Lab& lab, const Theme& theme);
    void draw_files(Lab& lab, const Theme& theme);
    void draw_settings(Lab& lab, const Theme& theme);
    void draw_keys(Lab& lab, const Theme& theme) { key_editor.draw(lab, theme); }

    FeelCache feel_;
    FeelCache preset_feel_;
    std::optional<std::pair<Settings, std::optional<float>>> skilled_gap_;
    std::string_view open_tab_;
    std::string search_;
    std::string preset_name_;
    std::string export_path_;
    std::string map_path_;
    std::string run_path_;
    std::string fit_report_;
    Tuning fitted_;  ///< The report holds for this one only.
    bool in_metres_ = false;

    Refresh refresh_presets_;
    std::vector<std::string> saved_presets_;
    Refresh refresh_maps_;
    std::vector<std::filesystem::path> recent_maps_;
    PresetList preset_list_;
    RunList run_list_;
    KeptFileList kept_files_;
};

/// A drop-down list of the built-in presets by group, each with how it feels, and then the `saved`.
void draw_preset_picker(Lab& lab, const Theme& theme, std::span<const std::string> saved);

/// A slider, checkbox or list for each cvar that is `wanted`, under its group's heading.
/// The `crawl` warnings stand by the running cvars. Returns how many rows there were.
int draw_cvar_rows(Tuner& tuner, Notices& notices, const Theme& theme,
                   const std::function<bool(const Cvar&)>& wanted,
                   std::span<const std::string> crawl = {});

}  // namespace strafelab
