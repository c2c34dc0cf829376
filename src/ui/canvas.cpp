#include "ui/canvas.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// The first `bytes` or fewer, in whole UTF-8 characters.
std::string opening_of(std::string_view text, std::size_t bytes) {
    if (bytes >= text.size()) {
        return std::string{text};
    }
    while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80U) {
        --bytes;
    }
    return std::string{text.substr(0, bytes)} + "...";
}

}  // namespace

void Canvas::card(const Rect& rect, float opacity) const {
    list.AddRectFilled(im(rect.corner), im(rect.end()), faded(ink::card, opacity), theme.px(8));
}

std::optional<Rect> Canvas::tag(const WantedPlace& wanted_place, std::string_view text,
                                ImU32 colour, float opacity) const {
    constexpr std::size_t most_bytes = 2048;
    constexpr std::size_t fewest_bytes = 32;
    const glm::vec2 padding = theme.px(12, 7);
    for (std::size_t bytes = std::clamp(text.size(), fewest_bytes, most_bytes);
         bytes >= fewest_bytes; bytes /= 2) {
        const std::string shown = opening_of(text, bytes);
        for (const float width : {520.0F, 340.0F, 230.0F, 150.0F}) {
            const float wrap = theme.px(width);
            if (const auto rect =
                    layout.place(wanted_place, size_of(theme.body, shown, wrap) + 2.0F * padding)) {
                card(*rect, opacity);
                draw_text(list, theme.body, rect->corner + padding, {0, 0}, faded(colour, opacity),
                          shown, wrap);
                return rect;
            }
        }
    }
    return std::nullopt;
}

std::optional<Rect> Canvas::text_card(const WantedPlace& wanted_place,
                                      std::span<const Paragraph> paragraphs, float width,
                                      float align) const {
    const glm::vec2 padding = theme.px(12, 10);
    for (const float share : {1.0F, 0.8F, 0.6F}) {
        const float wrap = theme.px(share * width) - 2.0F * padding.x;
        const auto height_of = [&](const Paragraph& one) {
            return one.text.empty() ? 0.0F : size_of(one.face, one.text, wrap).y + theme.px(6);
        };
        glm::vec2 size{wrap, -theme.px(6)};
        for (const Paragraph& paragraph : paragraphs) {
            size.y += height_of(paragraph);
        }
        if (const auto rect = layout.place(wanted_place, size + 2.0F * padding)) {
            card(*rect);
            glm::vec2 place = rect->corner + padding + glm::vec2{align * wrap, 0.0F};
            for (const Paragraph& paragraph : paragraphs) {
                draw_text(list, paragraph.face, place, {align, 0}, paragraph.colour, paragraph.text,
                          wrap);
                place.y += height_of(paragraph);
            }
            return rect;
        }
    }
    return std::nullopt;
}

void Canvas::keycap(const Rect& rect, std::string_view text, bool lit, float opacity) const {
    list.AddRectFilled(im(rect.corner), im(rect.end()),
                       faded(lit ? ink::accent : IM_COL32(58, 72, 102, 240), opacity), theme.px(5));
    const float room = rect.size.x - theme.px(4);
    Face face = theme.small;
    face.size *= room / std::max(size_of(face, text).x, room);
    draw_text(list, face, rect.at({0.5F, 0.5F}), {0.5F, 0.5F},
              faded(lit ? IM_COL32(20, 26, 39, 255) : ink::text, opacity), text);
}

}  // namespace strafelab
