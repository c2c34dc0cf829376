#include "ui/panel.hpp"

#include "base/text.hpp"
#include "files/saving.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

#include <array>

namespace strafelab {

void Panel::list_files(const Lab& lab) {
    const Profile& profile = lab.profile;
    if (listed_at_ < 0.0 || std::abs(ImGui::GetTime() - listed_at_) > 1.0) {
        listed_at_ = ImGui::GetTime();
        saved_presets_ = profile.preset_names();
        recent_maps_ = profile.recent_maps();
        std::erase_if(recent_maps_, [](const auto& map) { return !is_there(map); });
        recordings_ = profile.recordings();
        if (open_tab_ == "Compare") {
            best_times_ = best_time_files_.list(profile, lab.tuner, lab.session.map());
        }
    }
}

void Panel::draw_header(Lab& lab, const Theme& theme) {
    ImGui::AlignTextToFramePadding();
    label("Preset", ink::dim);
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
        paragraph("A replay plays with its own cvars, which you get when you take over.",
                  ink::accent);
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
    list_files(lab);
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
                ImGui::BeginChild("page");
                (this->*tab.draw)(lab, theme);
                ImGui::EndChild();
                ImGui::EndTabItem();
                has_curves = tab.has_curves;
            }
        }
        ImGui::EndTabBar();
    }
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
