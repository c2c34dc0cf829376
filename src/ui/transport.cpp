#include "lab/console/commands.hpp"
#include "lab/features/courses.hpp"
#include "lab/features/demos.hpp"
#include "lab/features/records.hpp"
#include "ui/overlays.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

namespace strafelab {
namespace {

struct TransportButton {
    std::string_view text;
    std::string_view command;
    bool starts_row = false;
};

/// Breaks the buttons into rows no longer than `width`. Returns the number of rows.
float wrap_buttons(std::span<TransportButton> buttons, const Bindings& bindings, const Theme& theme,
                   float width) {
    const ImGuiStyle& style = ImGui::GetStyle();
    float rows = 0.0F;
    float left = 0.0F;
    for (TransportButton& button : buttons) {
        const float length =
            size_of(theme.body, command_caption(bindings, button.text, button.command)).x +
            2.0F * style.FramePadding.x;
        button.starts_row = length > left;
        rows += button.starts_row ? 1.0F : 0.0F;
        left = (button.starts_row ? width : left) - length - style.ItemSpacing.x;
    }
    return rows;
}

void draw_seek_bar(Lab& lab, const Theme& theme) {
    const Timeline& timeline = *lab.session.timeline();
    auto tick = static_cast<int>(timeline.tick());
    const std::string place = fmt::format(
        "{}  /  {}      tick {}      speed {:g}x", clock_text(timeline.time()),
        clock_text(timeline.track().end_time()), tick, lab.session.clock.replay_speed());
    ImGui::SetNextItemWidth(-1.0F);
    if (ImGui::SliderInt("##tick", &tick, 0, static_cast<int>(timeline.length()), "",
                         ImGuiSliderFlags_NoInput)) {
        lab.session.seek(static_cast<std::size_t>(tick));
    }
    draw_text(*ImGui::GetWindowDrawList(), theme.body,
              (vec(ImGui::GetItemRectMin()) + vec(ImGui::GetItemRectMax())) / 2.0F, {0.5F, 0.5F},
              ink::text, place);
}

/// A drop-down list, each of whose rows runs `command NUMBER`.
void draw_choices(Lab& lab, const std::string& command, const std::string& title,
                  const std::vector<std::string>& rows, float width) {
    std::size_t chosen = 0;
    ImGui::SetNextItemWidth(width);
    // Names come from strangers, and ImGui would take a "##" in a label for markup.
    const bool is_open =
        ImGui::BeginCombo(("##" + command).c_str(), title.c_str(), ImGuiComboFlags_HeightLarge);
    for (std::size_t row = 0; is_open && row < rows.size(); ++row) {
        chosen = ImGui::Selectable(fmt::format("##{}", row).c_str()) ? row + 1 : chosen;
        ImGui::SameLine();
        label(rows[row]);
    }
    if (is_open) {
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (chosen > 0) {
        execute_statement(lab, {command, std::to_string(chosen)});
    }
}

void draw_lists(Lab& lab, float width) {
    const Demos& demos = lab.feature<Demos>();
    std::vector<std::string> rows;
    if (const Demo* demo = demos.watched(); demo != nullptr && demo->parts.size() > 1) {
        std::ranges::transform(demo->parts, std::back_inserter(rows), part_title);
        draw_choices(lab, "part", fmt::format("Player {}", demo->parts[demos.part()].slot), rows,
                     width);
    }
    rows.clear();
    for (const Highlight& highlight : demos.highlights()) {
        rows.push_back(clock_text(highlight.time) + "   " + highlight.text);
    }
    if (!rows.empty()) {
        draw_choices(lab, "highlight", "Highlights", rows, width);
    }
}

}  // namespace

void draw_transport(Lab& lab, const Theme& theme, Layout& layout) {
    constexpr std::array<std::string_view, 3> next_camera{"Chase", "Fly", "Eyes"};
    std::vector<TransportButton> buttons{
        {{lab.session.clock.is_paused() ? "Play" : "Pause", "pause"},
         {"Tick back", "seek -1"},
         {"Tick on", "seek +1"},
         {"Slower", "slower"},
         {"Faster", "faster"},
         {next_camera[static_cast<std::size_t>(lab.session.camera.mode())], "camera"},
         {"Take over", "takeover"}}};
    if (lab.feature<Demos>().watched() != nullptr) {
        buttons.push_back({"Race from here", "racedemo"});
    }
    if (lab.feature<Courses>().current() != nullptr) {
        buttons.push_back({"Your turn", "restart"});
    }
    const glm::vec2 padding = 2.0F * vec(ImGui::GetStyle().WindowPadding);
    const float rows =
        wrap_buttons(buttons, lab.config().bindings, theme, layout.viewport().size.x - padding.x);
    const float height =
        padding.y + ImGui::GetFrameHeight() + rows * ImGui::GetFrameHeightWithSpacing();
    begin_card("transport", layout.dock(Layout::Edge::bottom, height));
    draw_lists(lab, theme.px(110));
    draw_seek_bar(lab, theme);
    for (const TransportButton& button : buttons) {
        if (!button.starts_row) {
            ImGui::SameLine();
        }
        command_button(lab, button.text, button.command);
    }
    ImGui::End();
}

}  // namespace strafelab
