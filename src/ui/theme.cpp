#include "ui/theme.hpp"

#include "render/gl.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cfloat>

namespace strafelab {
namespace {

Face load_face(bool bold, float size, float density) {
    const std::string_view bytes = font_files()[bold ? 1 : 0].bytes;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;  // So it is only read.
    config.OversampleH = size * density < 40.0F ? 2 : 1;
    size = std::round(size);
    return {ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                                       static_cast<int>(bytes.size()),
                                                       size * density, &config),
            size};
}

void set_colours(ImGuiStyle& style) {
    const auto set = [&style](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
        }
    };
    set(ink::text, {ImGuiCol_Text});
    set(ink::dim, {ImGuiCol_TextDisabled});
    set(IM_COL32(20, 26, 39, 252), {ImGuiCol_WindowBg});
    set(IM_COL32(44, 55, 80, 255), {ImGuiCol_PopupBg});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
    set(ink::faint, {ImGuiCol_Border, ImGuiCol_Separator});
    set(IM_COL32(255, 255, 255, 18), {ImGuiCol_FrameBg, ImGuiCol_Header});
    set(IM_COL32(255, 255, 255, 34),
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered,
         ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
    set(IM_COL32(58, 72, 102, 255), {ImGuiCol_Button, ImGuiCol_TabActive});
    set(IM_COL32(78, 96, 134, 255),
        {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_TabHovered});
    set(ink::cool, {ImGuiCol_SliderGrab, ImGuiCol_CheckMark});
    set(ink::accent, {ImGuiCol_SliderGrabActive});
}

}  // namespace

ImU32 faded(ImU32 colour, float share) {
    const auto alpha =
        static_cast<float>(colour >> IM_COL32_A_SHIFT) * std::clamp(share, 0.0F, 1.0F);
    return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha) << IM_COL32_A_SHIFT;
}

Theme apply_theme(float scale, float density) {
    ImGuiStyle& style = ImGui::GetStyle();
    set_colours(style);
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.WindowRounding = 10;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 5;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = style.GrabMinSize = 10;
    style.ScaleAllSizes(scale);
    ImGui::GetIO().FontGlobalScale = 1.0F / density;
    return {scale, load_face(false, 16.0F * scale, density),
            load_face(false, 13.0F * scale, density), load_face(true, 16.0F * scale, density),
            load_face(true, 42.0F * scale, density)};
}

glm::vec2 size_of(const Face& face, std::string_view text, float wrap) {
    return text.empty() ? glm::vec2{0.0F}
                        : vec(face.font->CalcTextSizeA(face.size, FLT_MAX, wrap, text.data(),
                                                       text.data() + text.size()));
}

void draw_text(ImDrawList& list, const Face& face, glm::vec2 at, glm::vec2 anchor, ImU32 colour,
               std::string_view text, float wrap) {
    if (!text.empty()) {
        list.AddText(face.font, face.size, im(glm::round(at - anchor * size_of(face, text, wrap))),
                     colour, text.data(), text.data() + text.size(), wrap);
    }
}

void label(std::string_view text, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(std::string{text}.c_str());
    ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 colour) {
    ImGui::PushTextWrapPos(0.0F);
    label(text, colour);
    ImGui::PopTextWrapPos();
}

void heading(const Theme& theme, std::string_view text) {
    ImGui::Dummy(im(theme.px(0, 4)));
    ImGui::PushFont(theme.bold.font);
    label(text);
    ImGui::PopFont();
}

void tooltip(const Theme& theme, std::string_view text) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive()) {
        // Below the item, where it hides neither the value nor the curves.
        const bool low = ImGui::GetItemRectMax().y > ImGui::GetIO().DisplaySize.y - theme.px(130);
        const float width = std::min(theme.px(370), ImGui::GetIO().DisplaySize.x);
        const float left =
            std::min(ImGui::GetItemRectMin().x, ImGui::GetIO().DisplaySize.x - width);
        ImGui::SetNextWindowPos({left, low ? ImGui::GetItemRectMin().y - theme.px(3)
                                           : ImGui::GetItemRectMax().y + theme.px(3)},
                                ImGuiCond_Always, {0.0F, low ? 1.0F : 0.0F});
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(width - theme.px(30));
        label(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool text_box(const char* id, const char* hint, std::string& text) {
    std::array<char, 1024> buffer{};
    text.copy(buffer.data(), buffer.size() - 1);
    const bool entered = ImGui::InputTextWithHint(id, hint, buffer.data(), buffer.size(),
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    text = buffer.data();
    return entered;
}

std::optional<std::string> value_box(const char* id, const std::string& shown) {
    // Only one box is typed into at a time. Its text outlives it by a frame, for a click elsewhere.
    static std::string typed;
    std::array<char, 64> buffer{};
    shown.copy(buffer.data(), buffer.size() - 1);
    if (ImGui::InputText(id, buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll)) {
        typed = buffer.data();
    }
    const bool is_done = ImGui::IsItemDeactivatedAfterEdit() && !is_escape_pressed();
    return is_done && typed != shown ? std::optional{typed} : std::nullopt;
}

bool is_escape_pressed() {
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
#else
    return ImGui::IsKeyPressed(ImGuiKey_Escape);
#endif
}

void begin_card(const char* id, const Rect& rect, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(im(rect.corner));
    ImGui::SetNextWindowSize(im(rect.size));
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoScrollWithMouse);
}

}  // namespace strafelab
