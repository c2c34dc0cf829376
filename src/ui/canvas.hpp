#pragma once

#include "ui/layout.hpp"
#include "ui/theme.hpp"

#include <span>

namespace strafelab {

struct Paragraph {
    const Face& face;
    ImU32 colour;
    std::string text;
};

/// What overlays draw on. Each asks `layout` for a place, keeps within it, and is left out of a
/// frame that has none for it.
struct Canvas {
    ImDrawList& list;
    const Theme& theme;
    Layout& layout;

    /// Aligns an overlay to a point of the viewport, from {0, 0} at the top left to {1, 1} at the
    /// bottom right, and then moves it by `x` and `y` unscaled pixels.
    [[nodiscard]] WantedPlace at(glm::vec2 share, float x = 0.0F, float y = 0.0F) const {
        return {layout.viewport().at(share) + theme.px(x, y), share};
    }

    void card(const Rect& rect, float opacity = 1.0F) const;

    /// Places text on a card of its own: narrower where it must be, and shortened as a last resort.
    std::optional<Rect> tag(const WantedPlace& wanted_place, std::string_view text, ImU32 colour,
                            float opacity = 1.0F) const;

    /// Places paragraphs on a card, `width` unscaled pixels wide or as much narrower as it must be.
    /// Empty ones are left out. `align` is 0 to set them to the left, and 0.5 to centre them.
    std::optional<Rect> text_card(const WantedPlace& wanted_place,
                                  std::span<const Paragraph> paragraphs, float width,
                                  float align = 0.0F) const;

    void keycap(const Rect& rect, std::string_view text, bool lit, float opacity = 1.0F) const;
};

}  // namespace strafelab
