#include "ui/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace strafelab {

float round_up(float value) {
    const float decade = std::pow(10.0F, std::floor(std::log10(std::max(value, 0.01F))));
    for (const float step : {1.0F, 1.5F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F, 8.0F}) {
        if (step * decade >= value) {
            return step * decade;
        }
    }
    return 10.0F * decade;
}

Chart::Chart(ImDrawList& list, const Theme& theme, const Frame& frame)
    : list_(list), theme_(theme), frame_(frame), top_left_(frame.at + theme.px(34, 22)),
      bottom_right_(frame.at + frame.size - theme.px(0, frame.x_unit.empty() ? 6 : 20)) {
    draw_text(list, theme.small, frame.at, {0, 0}, ink::text, frame.title);
    list.AddRectFilled(im(top_left_), im(bottom_right_), faded(ink::faint, 0.35F));
    for (const float share : {0.0F, 0.5F, 1.0F}) {
        const glm::vec2 value = glm::mix(frame.low, frame.high, share);
        const glm::vec2 at = place(value);
        list.AddLine({top_left_.x, at.y}, {bottom_right_.x, at.y}, ink::faint, theme.px(1));
        if (share != 0.5F || frame.size.y > theme.px(100)) {
            draw_text(list, theme.small, {top_left_.x - theme.px(5), at.y}, {1, 0.5F}, ink::dim,
                      fmt::format("{:.5g}", value.y));
        }
        if (!frame.x_unit.empty()) {
            const std::string number =
                fmt::format("{:.4g}{}", value.x, share == 1.0F ? frame.x_unit : "");
            draw_text(list, theme.small, {at.x, bottom_right_.y + theme.px(3)}, {share, 0},
                      ink::dim, number);
        }
    }
}

glm::vec2 Chart::place(glm::vec2 value) const {
    const glm::vec2 share =
        glm::clamp((value - frame_.low) / (frame_.high - frame_.low), 0.0F, 1.0F);
    return {glm::mix(top_left_.x, bottom_right_.x, share.x),
            glm::mix(bottom_right_.y, top_left_.y, share.y)};
}

void Chart::curve(std::span<const glm::vec2> points, ImU32 colour, float thickness) const {
    // Thousands of ticks can share a pixel.
    std::vector<ImVec2> line;
    for (const glm::vec2& point : points) {
        const glm::vec2 at = place(point);
        if (line.empty() || glm::distance(at, vec(line.back())) >= theme_.px(2) ||
            &point == &points.back()) {
            line.push_back(im(at));
        }
        if (point.x > frame_.high.x) {
            break;
        }
    }
    for (std::size_t i = 1; i < line.size(); ++i) {
        list_.AddLine(line[i - 1], line[i], colour, thickness * theme_.scale);
    }
}

void Chart::rule_across(float y, ImU32 colour, std::string_view name) const {
    const float height = place({0.0F, y}).y;
    list_.AddLine({top_left_.x, height}, {bottom_right_.x, height}, faded(colour, 0.55F),
                  theme_.px(1));
    draw_text(list_, theme_.small, {bottom_right_.x - theme_.px(3), height}, {1, 1}, colour, name);
}

void Chart::rule_up(float x, ImU32 colour) const {
    const float across = place({x, 0.0F}).x;
    list_.AddLine({across, top_left_.y}, {across, bottom_right_.y}, colour, theme_.px(1));
}

void Chart::caption(std::string_view text, ImU32 colour) const {
    draw_text(list_, theme_.small, {bottom_right_.x, frame_.at.y}, {1, 0}, colour, text);
}

std::optional<float> Chart::pointed_at() const {
    const glm::vec2 share = (vec(ImGui::GetMousePos()) - top_left_) / (bottom_right_ - top_left_);
    const bool inside = share == glm::clamp(share, 0.0F, 1.0F) &&
                        (ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_NoMouse) == 0;
    return inside ? std::optional{glm::mix(frame_.low.x, frame_.high.x, share.x)} : std::nullopt;
}

}  // namespace strafelab
