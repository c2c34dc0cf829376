#pragma once

#include "ui/theme.hpp"

#include <span>

namespace strafelab {

/// A titled plot with a scale, drawn straight into a list.
class Chart {
public:
    struct Frame {
        glm::vec2 at{0.0F};
        glm::vec2 size{0.0F};
        glm::vec2 low{0.0F};   ///< The values at the bottom left,
        glm::vec2 high{1.0F};  ///< and at the top right.
        std::string_view title;
        std::string_view x_unit;  ///< Without one, the x axis has no numbers.
    };

    Chart(ImDrawList& list, const Theme& theme, const Frame& frame);

    void curve(std::span<const glm::vec2> points, ImU32 colour, float thickness = 2.0F) const;

    /// A line across at a value of y, or up at a value of x.
    void rule_across(float y, ImU32 colour, std::string_view name) const;
    void rule_up(float x, ImU32 colour) const;

    /// At the right of the title.
    void caption(std::string_view text, ImU32 colour) const;

    /// The value of x under the mouse, if it is over this chart.
    [[nodiscard]] std::optional<float> pointed_at() const;

private:
    [[nodiscard]] glm::vec2 place(glm::vec2 value) const;

    ImDrawList& list_;
    const Theme& theme_;
    Frame frame_;
    glm::vec2 top_left_;
    glm::vec2 bottom_right_;
};

/// The first of 1, 1.5, 2, 3, 4, 5, 6, 8, 10 and so on that is no less than `value`.
[[nodiscard]] float round_up(float value);

}  // namespace strafelab
