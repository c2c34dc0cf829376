#include "cvars/presets.hpp"
#include "lab/console/commands.hpp"
#include "ui/panel.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

/// The room that the built-in presets' names, and the lines beside them, call for.
struct PresetColumns {
    float name = 0.0F;
    float feel = 0.0F;
};

PresetColumns preset_columns(const Theme& theme) {
    PresetColumns widths;
    for (const PresetInfo& info : built_in_presets()) {
        widths.name = std::max(widths.name, size_of(theme.body, info.name).x + theme.px(14));
        widths.feel = std::max(widths.feel, size_of(theme.small, info.feel).x);
    }
    return widths;
}

void draw_presets(Lab& lab, const Theme& theme, std::span<const std::string> saved,
                  const std::string& chosen) {
    const PresetColumns widths = preset_columns(theme);
    // In a narrow window the lines wrap.
    const float wrap =
        std::min(widths.feel + 1.0F, ImGui::GetIO().DisplaySize.x - widths.name - theme.px(56));
    std::string_view group;
    const auto offer = [&](const PresetInfo& info) {
        if (std::exchange(group, info.group) != info.group) {
            label(group, ink::accent);
        }
        const std::string name{info.name};
        const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
        const float height = std::max(theme.body.size, size_of(theme.small, info.feel, wrap).y);
        ImGui::PushID(name.c_str());
        if (ImGui::Selectable("##row", name == chosen, 0, {widths.name + wrap, height})) {
            execute_statement(lab, {"preset", name});
        }
        ImGui::PopID();
        ImDrawList& list = *ImGui::GetWindowDrawList();
        draw_text(list, theme.body, corner, {0.0F, 0.0F}, ink::text, name);
        draw_text(list, theme.small, corner + glm::vec2{widths.name, height / 2.0F}, {0.0F, 0.5F},
                  ink::dim, info.feel, wrap);
    };
    for (const PresetInfo& info : built_in_presets()) {
        offer(info);
    }
    for (const std::string& name : saved) {
        offer({.name = name, .feel = "", .group = "Yours"});
    }
}

}  // namespace

void draw_preset_picker(Lab& lab, const Theme& theme, std::span<const std::string> saved) {
    const std::string title = lab.tuner.title_of(lab.config().tuning);
    // It stays below its box, and scrolls if the window is too low for it.
    const float below = ImGui::GetIO().DisplaySize.y - ImGui::GetCursorScreenPos().y -
                        ImGui::GetFrameHeight() - theme.px(8);
    ImGui::SetNextWindowSizeConstraints({0.0F, 0.0F}, {ImGui::GetIO().DisplaySize.x, below});
    if (ImGui::BeginCombo("##preset", title.c_str())) {
        draw_presets(lab, theme, saved, title);
        ImGui::EndCombo();
    }
}

}  // namespace strafelab
