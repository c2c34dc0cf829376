#pragma once

#include "ui/theme.hpp"

namespace strafelab {

/// The part of the window that the panels leave free, behind them, for the HUD.
struct Canvas {
    ImDrawList& list;
    const Theme& theme;
    glm::vec2 low;
    glm::vec2 high;

    /// A point given as shares of the free part, and then a length of the design.
    [[nodiscard]] glm::vec2 at(glm::vec2 share, float x, float y) const {
        return glm::round(glm::mix(low, high, share)) + theme.px(x, y);
    }

    void card(glm::vec2 corner, glm::vec2 size, ImU32 colour = ink::card) const {
        list.AddRectFilled(im(corner), im(corner + size), colour, theme.px(8));
    }

    /// Text on a card of its own. Returns the card's size.
    glm::vec2 tag(glm::vec2 place, glm::vec2 anchor, std::string_view text, ImU32 colour,
                  float opacity = 1.0F) const {
        const float wrap =
            std::max(std::min(theme.px(520), high.x - low.x - theme.px(48)), theme.px(80));
        const glm::vec2 size = size_of(theme.body, text, wrap) + theme.px(24, 14);
        const glm::vec2 corner = glm::round(place - anchor * size);
        card(corner, size, faded(ink::card, opacity));
        draw_text(list, theme.body, corner + theme.px(12, 7), {0, 0}, faded(colour, opacity), text,
                  wrap);
        return size;
    }

    void keycap(glm::vec2 corner, glm::vec2 size, std::string_view text, bool lit,
                float opacity = 1.0F) const {
        list.AddRectFilled(im(corner), im(corner + size),
                           faded(lit ? ink::accent : IM_COL32(58, 72, 102, 240), opacity),
                           theme.px(5));
        draw_text(list, theme.small, corner + size / 2.0F, {0.5F, 0.5F},
                  faded(lit ? IM_COL32(20, 26, 39, 255) : ink::text, opacity), text);
    }
};

}  // namespace strafelab
