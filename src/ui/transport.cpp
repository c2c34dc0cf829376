#include "ui/transport.hpp"

#include "ui/shortcuts.hpp"

#include <fmt/core.h>

namespace strafelab {

float draw_transport(Lab& lab, const Theme& theme, float left) {
    const Replay& replay = *lab.replay();
    const glm::vec2 screen = vec(ImGui::GetIO().DisplaySize);
    const float height = theme.px(78);
    begin_card("transport", {left + theme.px(10), screen.y - height - theme.px(10)},
               {screen.x - left - theme.px(20), height});
    auto tick = static_cast<int>(replay.now().tick());
    const std::string place =
        fmt::format("{}  /  {}      tick {}      speed {:g}x", clock_text(replay.time()),
                    clock_text(replay.track().end_time()), tick, lab.clock().replay_speed());
    ImGui::SetNextItemWidth(-1.0F);
    if (ImGui::SliderInt("##tick", &tick, 0, static_cast<int>(replay.length()), "",
                         ImGuiSliderFlags_NoInput)) {
        lab.seek(static_cast<std::size_t>(tick));
    }
    draw_text(*ImGui::GetWindowDrawList(), theme.body,
              (vec(ImGui::GetItemRectMin()) + vec(ImGui::GetItemRectMax())) / 2.0F, {0.5F, 0.5F},
              ink::text, place);
    for (const auto& [text, command] :
         {std::pair{lab.clock().is_paused() ? "Play" : "Pause", "pause"},
          {"Tick back", "seek -1"},
          {"Tick on", "seek +1"},
          {"Slower", "slower"},
          {"Faster", "faster"},
          {"Take over", "takeover"}}) {
        command_button(lab, text, command);
        ImGui::SameLine();
    }
    ImGui::End();
    return height + theme.px(10);
}

}  // namespace strafelab
