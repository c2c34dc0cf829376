// The panel's tabs for files and settings.

#include "base/text.hpp"
#include "config/export.hpp"
#include "files/saving.hpp"
#include "lab/console/commands.hpp"
#include "lab/features/drops.hpp"
#include "lab/features/school.hpp"
#include "ui/panel.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

#include <utility>

namespace strafelab {
namespace {

/// A text box and a button that hand the text to a command. Returns whether they have.
bool command_box(Lab& lab, const Theme& theme, const char* button, const char* hint, Words command,
                 std::string& text) {
    ImGui::PushID(button);
    ImGui::SetNextItemWidth(-theme.px(78));
    const bool entered = text_box("##text", hint, text);
    ImGui::SameLine();
    const bool runs = (ImGui::Button(button, {-1.0F, 0.0F}) || entered) && !text.empty();
    if (runs) {
        command.push_back(text);
        execute_statement(lab, command);
    }
    ImGui::PopID();
    return runs;
}

}  // namespace

void Panel::draw_exports(Lab& lab, const Theme& theme) {
    const Config& config = lab.config();
    for (const auto& [text, format] :
         {std::pair{"Copy as .cfg", ExportFormat::cfg}, {"Copy as JSON", ExportFormat::json}}) {
        if (ImGui::Button(text)) {
            const auto metres =
                in_metres_ ? std::optional{config.preferences.metres_per_unit} : std::nullopt;
            lab.host.copy(export_tuning(config.tuning, format, metres));
            lab.notices.tell("Copied to the clipboard");
        }
        ImGui::SameLine();
    }
    ImGui::Checkbox("In metres", &in_metres_);
    const std::string command = in_metres_ ? "export metres" : "export";
    if (lab.host.download) {
        command_button(lab, "Download .cfg", command + " strafelab.cfg");
        ImGui::SameLine();
        command_button(lab, "Download JSON", command + " strafelab.json");
    } else {
        command_box(lab, theme, "Export", "Path of a .cfg or .json file",
                    statements_of(command).front(), export_path_);
    }
}

void Panel::draw_files(Lab& lab, const Theme& theme) {
    heading(theme, "Keep this tuning");
    if (command_box(lab, theme, "Save", "Name for a preset", {"savepreset"}, preset_name_)) {
        preset_list_.on_saved();
    }
    preset_list_.draw(lab, theme);

    heading(theme, "Share it");
    command_button(lab, "Copy link", "link");
    tooltip(
        theme,
        "The link opens the web page with this tuning. You can also paste it into the console.");

    heading(theme, "Export it to your own game");
    draw_exports(lab, theme);

    heading(theme, "Maps");
    draw_maps(lab, theme);
    if (lab.host.download) {
        kept_files_.draw(lab, theme);
    }
}

void Panel::draw_maps(Lab& lab, const Theme& theme) {
    if (refresh_maps_.is_due()) {
        recent_maps_ = lab.profile.recent_maps();
        std::erase_if(recent_maps_, [](const auto& map) { return !is_there(file_on_disk(map)); });
    }
    if (lab.host.pick_files) {
        paragraph(
            "Drop a map, archive, folder, config or run on the page. It stays on your computer.");
        if (ImGui::Button("Choose files")) {
            lab.host.pick_files();
        }
    } else {
        paragraph("Drop a .map, .bsp, .glb, .obj, .pk3, .pak or folder on the window. A map "
                  "reloads whenever "
                  "it is saved.");
        command_box(lab, theme, "Open", "Path of a map or archive", {"map"}, map_path_);
    }
    if (const std::size_t count = lab.feature<Drops>().maps().size(); count > 1) {
        command_button(lab, fmt::format("The {} maps that were dropped", count), "maps");
    }
    if (ImGui::Selectable("The demo level", !lab.session.map().file())) {
        lab.notices.attempt([&] { lab.open_map(std::nullopt); });
    }
    if (ImGui::Selectable("The school", lesson_of(lab.session.game()).has_value())) {
        execute_statement(lab,
                          {"school", std::to_string(lab.feature<School>().first_not_passed() + 1)});
    }
    for (const std::filesystem::path& map : recent_maps_) {
        ImGui::PushID(map.string().c_str());
        const bool chosen = ImGui::Selectable("##map", lab.session.map().file() == map);
        tooltip(theme, lab.notices.shown(map.string()));
        ImGui::SameLine(1.0F);
        label(map.filename().string());
        if (chosen) {
            lab.notices.attempt([&] { lab.open_map(map); });
        }
        ImGui::PopID();
    }
    ImGui::Spacing();
    for (const std::string& note : notes_of(lab.session.game().level())) {
        paragraph(note);
    }
}

void Panel::draw_settings(Lab& lab, const Theme& theme) {
    Preferences& preferences = lab.config().preferences;
    const Cvars personal = cvars_of(preferences);
    const std::string_view look_group = personal.front().group;
    draw_cvar_rows(lab.tuner, lab.notices, theme,
                   [&](const Cvar& cvar) { return cvar.group == look_group; });
    if (const std::optional<float> travel = centimetres_per_turn(preferences.look)) {
        label(fmt::format("A full turn is {:.1f} cm of mouse travel.", *travel), ink::cool);
    }
    draw_cvar_rows(lab.tuner, lab.notices, theme, [&](const Cvar& cvar) {
        return cvar.group != look_group && find_cvar(personal, cvar.name) != nullptr;
    });
}

}  // namespace strafelab
