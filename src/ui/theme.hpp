#pragma once

// The interface's colours, type and scale, and the few widgets that all of it shares.

#include "ui/layout.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <imgui.h>

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

namespace strafelab {

namespace ink {
constexpr ImU32 text = IM_COL32(236, 240, 247, 255);
constexpr ImU32 dim = IM_COL32(150, 162, 184, 255);
constexpr ImU32 faint = IM_COL32(255, 255, 255, 26);
constexpr ImU32 card = IM_COL32(20, 26, 39, 222);
constexpr ImU32 accent = IM_COL32(255, 157, 66, 255);
constexpr ImU32 good = IM_COL32(79, 219, 150, 255);
constexpr ImU32 bad = IM_COL32(255, 107, 122, 255);
constexpr ImU32 cool = IM_COL32(104, 178, 255, 255);
constexpr ImU32 violet = IM_COL32(184, 156, 255, 255);
}  // namespace ink

[[nodiscard]] ImU32 faded(ImU32 colour, float share);

/// Each font is drawn at the size that it is shown at, so it is sharp at any scale.
struct Face {
    ImFont* font = nullptr;
    float size = 0.0F;
};

struct Theme {
    float scale = 1.0F;
    Face body;
    Face small;
    Face bold;
    Face large;

    /// Scales a length in unscaled pixels to the window's units.
    [[nodiscard]] float px(float length) const { return std::round(length * scale); }
    [[nodiscard]] glm::vec2 px(float x, float y) const { return {px(x), px(y)}; }
};

/// Loads the fonts and sets the style of the current ImGui context. `density` is the pixels in
/// one of the window's units.
[[nodiscard]] Theme apply_theme(float scale, float density);

[[nodiscard]] inline ImVec2 im(glm::vec2 v) {
    return {v.x, v.y};
}

[[nodiscard]] inline glm::vec2 vec(ImVec2 v) {
    return {v.x, v.y};
}

[[nodiscard]] glm::vec2 size_of(const Face& face, std::string_view text, float wrap = 0.0F);

/// Draws text so that its `anchor`, from {0, 0} at the top left to {1, 1}, lies on `at`.
void draw_text(ImDrawList& list, const Face& face, glm::vec2 at, glm::vec2 anchor, ImU32 colour,
               std::string_view text, float wrap = 0.0F);

// Text never goes through a format string: much of it is a user's.
void label(std::string_view text, ImU32 colour = ink::text);
void paragraph(std::string_view text, ImU32 colour = ink::dim);
void heading(const Theme& theme, std::string_view text);
void tooltip(const Theme& theme, std::string_view text);

/// A one-line text box. Returns true when Enter is pressed.
bool text_box(const char* id, const char* hint, std::string& text);

/// A box that shows `shown` until it is typed over. Returns what was typed, once that is done,
/// unless Esc ended it.
[[nodiscard]] std::optional<std::string> value_box(const char* id, const std::string& shown);

[[nodiscard]] bool is_escape_pressed();

/// Begins a window with no frame of its own that stays where it is put.
void begin_card(const char* id, const Rect& rect, ImGuiWindowFlags flags = 0);

}  // namespace strafelab
