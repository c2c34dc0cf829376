#include "ui/plots.hpp"

#include "base/maths.hpp"
#include "movement/rules/stance.hpp"
#include "ui/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace strafelab {
namespace {

constexpr float seconds_shown = 5.0F;

struct Series {
    std::string_view title;
    std::string_view unit;
    float (*value)(const Sample&);
    float least_reach;  ///< So that a flat line does not fill the plot with noise.
    ImU32 colour;
};

const std::array<Series, 4> all_series{{
    {"Speed", "units/s", [](const Sample& s) { return s.speed; }, 400.0F, ink::cool},
    {"Height", "units", [](const Sample& s) { return s.origin.z - origin_height; }, 50.0F,
     ink::violet},
    {"Lean", "degrees", [](const Sample& s) { return s.roll; }, -2.0F, ink::accent},
    {"Bob", "units", [](const Sample& s) { return s.bob; }, -4.0F, ink::text},
}};

/// A negative `least_reach` asks for a range that is even about zero.
Range range_for(const std::vector<glm::vec2>& points, float least_reach) {
    Range range{points.empty() ? 0.0F : points.front().y, points.empty() ? 0.0F : points.front().y};
    for (const glm::vec2& point : points) {
        range = {std::min(range.min, point.y), std::max(range.max, point.y)};
    }
    if (least_reach < 0.0F) {
        const float reach = round_up(std::max({-least_reach, range.max, -range.min}));
        return {-reach, reach};
    }
    const float base = least_reach * std::floor(range.min / least_reach + 0.001F);
    return {base, base + round_up(std::max(least_reach, range.max - base))};
}

/// At the top right. Where the clock would not fit beside them they leave it the top row, and
/// where the viewport is low as well they leave most of it to the other overlays.
std::optional<Rect> place_plots(const Theme& theme, Layout& layout) {
    const Rect& viewport = layout.viewport();
    const bool narrow = viewport.size.x < theme.px(550);
    const glm::vec2 least = theme.px(200, 220);
    return layout.place({viewport.at({1, 0}) + theme.px(0, narrow ? 78 : 0), {1, 0}},
                        narrow && viewport.size.y < theme.px(650) ? least : theme.px(320, 390),
                        least);
}

}  // namespace

void LivePlots::draw(const Lab& lab, const Theme& theme, Layout& layout) {
    if (!held_) {
        const std::span<const Sample> recent = lab.session.recent(seconds_shown);
        samples_.assign(recent.begin(), recent.end());
    }
    const std::optional<Rect> rect = place_plots(theme, layout);
    if (!rect) {
        return;
    }
    begin_card("plots", *rect);
    ImGui::Checkbox("Hold", &held_);
    tooltip(
        theme,
        "Stops the plots, so that they can be read under the cursor. Pausing the game does too.");
    ImGui::SameLine(0.0F, theme.px(16));
    label("jump", ink::good);
    ImGui::SameLine(0.0F, theme.px(10));
    label("wall hit", ink::bad);

    const glm::vec2 room = vec(ImGui::GetContentRegionAvail()) * glm::vec2{1.0F, 0.25F};
    glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    std::vector<Chart> charts;
    std::optional<float> pointed;
    const auto time_of = [this](const Sample& sample) {
        return static_cast<float>(sample.time - samples_.back().time);
    };
    for (const Series& series : all_series) {
        std::vector<glm::vec2> points;
        for (const Sample& sample : samples_) {
            points.emplace_back(time_of(sample), series.value(sample));
        }
        const Range range = range_for(points, series.least_reach);
        const Chart& chart = charts.emplace_back(*ImGui::GetWindowDrawList(), theme,
                                                 Chart::Frame{corner,
                                                              room - theme.px(0, 3),
                                                              {-seconds_shown, range.min},
                                                              {0.0F, range.max},
                                                              series.title,
                                                              ""});
        for (const Sample& sample : samples_) {
            if (sample.jumped || sample.hit_wall) {
                chart.rule_up(time_of(sample), faded(sample.hit_wall ? ink::bad : ink::good, 0.6F));
            }
        }
        chart.curve(points, series.colour, 1.5F);
        pointed = pointed ? pointed : chart.pointed_at();
        corner.y += room.y;
    }

    const auto read = std::find_if(samples_.begin(), samples_.end(), [&](const Sample& s) {
        return time_of(s) >= pointed.value_or(0.0F);
    });
    for (std::size_t i = 0; i < charts.size() && read != samples_.end(); ++i) {
        const std::string when =
            pointed && i == 0 ? fmt::format("at {:.3f} s:  ", time_of(*read)) : "";
        charts[i].caption(
            fmt::format("{}{:.2f} {}", when,
                        std::round(100.0F * all_series[i].value(*read)) / 100.0F + 0.0F,
                        all_series[i].unit),
            all_series[i].colour);
        if (pointed) {
            charts[i].rule_up(time_of(*read), ink::text);
        }
    }
    ImGui::End();
}

}  // namespace strafelab
