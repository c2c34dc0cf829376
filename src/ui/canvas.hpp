#pragma once

#include "ui/layout.hpp"
#include "ui/theme.hpp"

namespace strafelab {

/// What overlays draw on. Each asks `layout` for a place, keeps within it, and is left out of a
/// frame that has none for it.
struct Canvas {
    ImDrawList& list;
    const Theme& theme;
    Layout& layout;

    /// The same shares of the stage and of the overlay meet, and then it moves by a length of the
    /// design: {1, 1} is the bottom right corner.
    [[nodiscard]] WantedPlace at(glm::vec2 share, float x = 0.0F, float y = 0.0F) const {
        return {layout.stage().at(share) + theme.px(x, y), share};
    }

    void card(const Rect& rect, float opacity = 1.0F) const;

    /// Places text on a card of its own: narrower where it must be, and shortened as a last resort.
    std::optional<Rect> tag(const WantedPlace& wish, std::string_view text, ImU32 colour,
                            float opacity = 1.0F) const;

    void keycap(const Rect& rect, std::string_view text, bool lit, float opacity = 1.0F) const;
};

}  // namespace strafelab
