#include "ui/curves.hpp"

#include "movement/games/games.hpp"
#include "ui/chart.hpp"

#include <fmt/format.h>

namespace strafelab {
namespace {

glm::vec2 reach_of(const Curve& a, const Curve& b) {
    glm::vec2 reach{0.0F};
    for (const Curve* curve : {&a, &b}) {
        for (const glm::vec2& point : *curve) {
            reach = glm::max(reach, point);
        }
    }
    return {round_up(reach.x), round_up(reach.y)};
}

std::string figure_caption(const Feel& feel, Figure figure, std::string_view words) {
    const std::optional<float> value = feel.values[static_cast<std::size_t>(figure)];
    return value ? fmt::format("{:.3g} {}", *value, words) : "never";
}

}  // namespace

void draw_curves(const Theme& theme, const Rect& rect, const Settings& settings, const Feel& feel,
                 const Feel& preset) {
    begin_card("curves", rect, ImGuiWindowFlags_NoInputs);
    glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const glm::vec2 room = vec(ImGui::GetContentRegionAvail()) * glm::vec2{1.0F, 0.25F};
    const auto plot = [&](Curve Feel::*which, std::string_view title, std::string_view x_unit,
                          glm::vec2 high) {
        Chart chart{*ImGui::GetWindowDrawList(),
                    theme,
                    {corner, room - theme.px(0, 6), {0, 0}, high, title, x_unit}};
        chart.curve(preset.*which, faded(ink::text, 0.3F));
        chart.curve(feel.*which, feel.*which == preset.*which ? ink::cool : ink::accent);
        corner.y += room.y;
        return chart;
    };
    const auto fitted = [&](Curve Feel::*which) { return reach_of(feel.*which, preset.*which); };

    // The trial runs on for half a second to be sure of the top speed; that part is dull.
    const auto rise_time = [](const Feel& of) {
        return of.values[static_cast<std::size_t>(Figure::time_to_top_speed)].value_or(patience);
    };
    const glm::vec2 rise{round_up(1.3F * std::max(rise_time(feel), rise_time(preset))),
                         fitted(&Feel::speeding_up).y};
    const Chart rising = plot(&Feel::speeding_up, "Speed from rest", " s", rise);
    rising.caption(figure_caption(feel, Figure::time_to_top_speed, "s"), ink::dim);
    const Chart stopping = plot(&Feel::stopping, "Speed to rest", " s", fitted(&Feel::stopping));
    stopping.caption(figure_caption(feel, Figure::stop_distance, "units"), ink::dim);
    if (row_of(settings.model).has(rule::friction)) {
        rising.rule_across(settings.ground.stop_speed, ink::good, "");
        stopping.rule_across(settings.ground.stop_speed, ink::good, "sv_stopspeed");
    }
    plot(&Feel::jump_arc, "Jump at top speed", " units", fitted(&Feel::jump_arc))
        .caption(figure_caption(feel, Figure::jump_height, "high"), ink::dim);
    const float most_kept = fitted(&Feel::wall).y;
    plot(&Feel::wall, "Speed kept, by angle to a wall", "\xC2\xB0",
         {90.0F, most_kept < 1.6F && settings.bounce.factor <= 1.0F ? 1.0F : most_kept});
    ImGui::End();
}

}  // namespace strafelab
