#include "ui/panel.hpp"

#include "base/text.hpp"
#include "cvars/presets.hpp"
#include "ui/cvar_rows.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/core.h>

#include <array>

namespace strafelab {

void Panel::list_files(const Profile& profile) {
    if (listed_at_ < 0.0 || std::abs(ImGui::GetTime() - listed_at_) > 1.0) {
        listed_at_ = ImGui::GetTime();
        saved_presets_ = profile.preset_names();
        recent_maps_ = profile.recent_maps();
        recordings_ = profile.recordings();
    }
}

void Panel::draw_header(Lab& lab, const Theme& theme) {
    const auto offer = [&lab](std::string_view name) {
        if (ImGui::Selectable(std::string{name}.c_str())) {
            lab.run({"preset", std::string{name}});
        }
    };
    ImGui::AlignTextToFramePadding();
    label("Preset", ink::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - theme.px(166));
    if (ImGui::BeginCombo("##preset", lab.tuner().title_of(lab.config().tuning).c_str(),
                          ImGuiComboFlags_HeightLarge)) {
        for (const std::string_view name : preset_names()) {
            offer(name);
            tooltip(theme, preset_summary(name));
        }
        if (!saved_presets_.empty()) {
            ImGui::Separator();
            std::for_each(saved_presets_.begin(), saved_presets_.end(), offer);
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    command_button(lab, "Reset", "reset");
    tooltip(theme, "Put every movement cvar back to the preset's value.");
    ImGui::SameLine();
    command_button(lab, "Close", "panel");
}

void Panel::draw_tune(Lab& lab, const Theme& theme) {
    ImGui::SetNextItemWidth(-1.0F);
    text_box("##search", "Search every cvar", search_);
    if (lab.replay() != nullptr) {
        paragraph("A replay plays with its own cvars, which you get when you take over.",
                  ink::accent);
    }
    ImGui::BeginChild("rows");
    const std::string wanted = lowered(trimmed(search_));
    const Cvars tuning = cvars_of(lab.config().tuning);
    const int shown = draw_cvar_rows(lab.tuner(), lab.notices(), theme, [&](const Cvar& cvar) {
        return wanted.empty()
                   ? find_cvar(tuning, cvar.name) != nullptr
                   : contains(lowered(fmt::format("{} {} {}", cvar.name, cvar.group, cvar.help)),
                              wanted);
    });
    if (shown == 0) {
        paragraph("No cvar mentions that.");
    }
    ImGui::EndChild();
}

float Panel::draw(Lab& lab, const Theme& theme) {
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
    const glm::vec2 screen = vec(ImGui::GetIO().DisplaySize);
    const glm::vec2 corner = theme.px(10, 10);
    const glm::vec2 size{std::min(theme.px(432), screen.x - 2.0F * corner.x),
                         screen.y - 2.0F * corner.y};
    const std::string_view open_tab = open_tab_;
    bool has_curves = false;
    list_files(lab.profile());
    begin_card("panel", corner, size);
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

    float right = corner.x + size.x;
    const glm::vec2 curves{theme.px(236), std::min(size.y, theme.px(520))};
    if (has_curves && right + curves.x + corner.x < screen.x) {
        const Tuning& tuning = lab.config().tuning;
        draw_curves(theme, {right + theme.px(6), corner.y}, curves, tuning.settings,
                    feel_.of(tuning.settings), preset_feel_.of(lab.tuner().preset().settings));
        right += curves.x + theme.px(6);
    }
    return right;
}

}  // namespace strafelab
