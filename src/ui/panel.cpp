#include "ui/panel.hpp"

#include "base/text.hpp"
#include "lab/console/commands.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

#include <array>

namespace strafelab {
namespace {

/// `step` is where it leads; null if nowhere.
void history_button(Lab& lab, const Theme& theme, const char* text, const TuningState* step,
                    std::string_view chord) {
    ImGui::BeginDisabled(step == nullptr);
    const bool is_pressed = ImGui::Button(text);
    ImGui::EndDisabled();
    if (step != nullptr && ImGui::IsItemHovered()) {
        tooltip(theme, with_keys(fmt::format("This changes {2}. You can also press {0} or [{1}].",
                                             chord, lowered(text), lab.tuner.change_text(*step)),
                                 lab.config().bindings));
    }
    if (is_pressed) {
        execute(lab, text);
    }
    ImGui::SameLine();
}

void draw_footer(Lab& lab, const Theme& theme) {
    history_button(lab, theme, "Undo", lab.tuner.history().previous(), "Ctrl+Z");
    history_button(lab, theme, "Redo", lab.tuner.history().next(), "Ctrl+Y");
    const bool is_b = lab.tuner.plays_b();
    label(with_keys(is_b ? "Editing set B. Press [swap] for set A."
                         : "Editing set A. Press [swap] for set B.",
                    lab.config().bindings),
          is_b ? ink::accent : ink::dim);
}

}  // namespace

void Panel::draw_header(Lab& lab, const Theme& theme) {
    if (refresh_presets_.is_due()) {
        saved_presets_ = lab.profile.presets().names();
    }
    ImGui::AlignTextToFramePadding();
    label(lab.tuner.plays_b() ? "Set B" : "Preset", lab.tuner.plays_b() ? ink::accent : ink::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - theme.px(166));
    draw_preset_picker(lab, theme, saved_presets_);
    ImGui::SameLine();
    command_button(lab, "Reset", "reset");
    tooltip(theme, "Put every movement cvar back to the preset's value.");
    ImGui::SameLine();
    command_button(lab, "Close", "panel");
}

void Panel::draw_tune(Lab& lab, const Theme& theme) {
    ImGui::SetNextItemWidth(-1.0F);
    text_box("##search", "Search every cvar", search_);
    if (!lab.session.is_live()) {
        paragraph("A replay uses its own cvars. Take over the replay to change them.", ink::accent);
    }
    ImGui::BeginChild("rows");
    const std::string wanted = lowered(trimmed(search_));
    const Cvars tuning = cvars_of(lab.config().tuning);
    const auto is_wanted = [&](const Cvar& cvar) {
        return wanted.empty()
                   ? find_cvar(tuning, cvar.name) != nullptr
                   : contains(lowered(fmt::format("{} {} {}", cvar.name, cvar.group, cvar.help)),
                              wanted);
    };
    const Feel& feel = feel_.of(lab.config().tuning.settings);
    if (draw_cvar_rows(lab.tuner, lab.notices, theme, is_wanted, feel.warnings) == 0) {
        paragraph("No cvar mentions that.");
    }
    ImGui::EndChild();
}

void Panel::draw(Lab& lab, const Theme& theme, Layout& layout) {
    struct Tab {
        const char* name;
        void (Panel::*draw)(Lab&, const Theme&);
        bool has_curves;
    };
    constexpr std::array<Tab, 6> tabs{{{"Tune", &Panel::draw_tune, true},
                                       {"Measure", &Panel::draw_measure, true},
                                       {"Compare", &Panel::draw_compare, false},
                                       {"Files", &Panel::draw_files, false},
                                       {"Settings", &Panel::draw_settings, false},
                                       {"Keys", &Panel::draw_keys, false}}};
    // In an upright window it takes a band across the top, and leaves the whole width below.
    const glm::vec2 room = layout.viewport().size;
    std::optional<Layout> band;
    if (room.x < theme.px(800) && room.y > theme.px(700)) {
        band.emplace(layout.dock(Layout::Edge::top, room.y * 0.45F), theme.px(6));
    }
    Layout& home = band ? *band : layout;
    const std::string_view open_tab = open_tab_;
    bool has_curves = false;
    begin_card("panel", home.dock(Layout::Edge::left, theme.px(432)));
    draw_header(lab, theme);
    ImGui::Spacing();
    if (ImGui::BeginTabBar("tabs")) {
        for (const Tab& tab : tabs) {
            // A change of scale starts ImGui afresh, on its first tab.
            const bool was_open = ImGui::GetFrameCount() == 1 && open_tab == tab.name;
            if (ImGui::BeginTabItem(tab.name, nullptr,
                                    was_open ? ImGuiTabItemFlags_SetSelected : 0)) {
                open_tab_ = tab.name;
                ImGui::BeginChild("page", {0.0F, -ImGui::GetFrameHeightWithSpacing()});
                (this->*tab.draw)(lab, theme);
                ImGui::EndChild();
                ImGui::EndTabItem();
                has_curves = tab.has_curves;
            }
        }
        ImGui::EndTabBar();
    }
    if (open_tab_ != "Keys") {
        key_editor.cancel();
    }
    draw_footer(lab, theme);
    ImGui::End();

    // The curves give way to the game's own overlays.
    const float kept = lab.config().preferences.show.plots ? 350.0F : 230.0F;
    const glm::vec2 spare = home.viewport().size - theme.px(band ? 0.0F : kept, 0);
    if (has_curves && spare.x >= theme.px(236) && spare.y >= theme.px(320)) {
        Rect rect = home.dock(Layout::Edge::left, theme.px(236));
        rect.size.y = std::min(rect.size.y, theme.px(520));
        const Settings& settings = lab.config().tuning.settings;
        draw_curves(theme, rect, settings, feel_.of(settings),
                    preset_feel_.of(lab.tuner.preset().settings));
    }
}

}  // namespace strafelab
