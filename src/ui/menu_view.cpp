#include "lab/features/menu.hpp"
#include "ui/overlays.hpp"

#include <tuple>

namespace strafelab {
namespace {

void draw_item(const Menu::Item& item, bool is_selected, const Rect& rect, const Theme& theme) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(rect.corner), im(rect.end()),
                       is_selected ? IM_COL32(58, 72, 102, 255) : ink::faint, theme.px(6));
    if (is_selected) {
        list.AddRect(im(rect.corner), im(rect.end()), ink::accent, theme.px(6), 0, theme.px(2));
    }
    const bool is_course = item.command.front() == "course";
    if (is_course) {
        draw_medal(list, rect.at({0, 0.5F}) + theme.px(22, 0), theme.px(11), item.medal);
    }
    const glm::vec2 left = rect.at({0, 0.5F}) + theme.px(is_course ? 42 : 12, 0);
    const glm::vec2 half_line = theme.px(0, item.detail.empty() ? 0 : 9);
    list.PushClipRect(im(rect.corner), im(rect.end() - theme.px(6, 0)), true);
    draw_text(list, theme.bold, left - half_line, {0, 0.5F}, ink::text, item.title);
    draw_text(list, theme.small, left + half_line, {0, 0.5F}, ink::dim, item.detail);
    list.PopClipRect();
}

}  // namespace

void draw_menu(Lab& lab, const Theme& theme, Layout& layout) {
    if (!lab.panes.menu_open) {
        return;
    }
    Menu& menu = lab.feature<Menu>();
    const auto rows = static_cast<float>(menu.rows().size());
    const glm::vec2 size = glm::min(theme.px(680, 112.0F + 58.0F * rows), layout.viewport().size);
    const Rect rect{glm::floor(layout.viewport().at({0.5F, 0.5F}) - size / 2.0F), size};
    std::ignore = layout.take(rect);  // This keeps the HUD out from under it.
    begin_card("menu", rect);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::vec2 first = rect.corner + theme.px(100, 16);
    const glm::vec2 step = glm::floor((size - theme.px(108, 112)) / glm::vec2{Menu::columns, rows});
    const glm::vec2 mouse = vec(ImGui::GetMousePos());
    const bool is_clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    const bool is_pointing = is_clicked || vec(ImGui::GetIO().MouseDelta) != glm::vec2{0.0F};
    bool is_chosen = false;
    Menu::Place place{0};
    for (const Menu::Row& row : menu.rows()) {
        for (const Menu::Item& item : row.items) {
            const Rect tile{first + step * glm::vec2{place}, step - theme.px(8, 8)};
            if (place.x == 0) {
                draw_text(list, theme.body, tile.at({0, 0.5F}) - theme.px(84, 0), {0, 0.5F},
                          ink::dim, row.heading);
            }
            if (is_pointing && glm::clamp(mouse, tile.corner, tile.end()) == mouse) {
                menu.select(place);
                is_chosen = is_clicked;
            }
            draw_item(item, place == menu.selection(), tile, theme);
            ++place.x;
        }
        place = {0, place.y + 1};
    }
    const glm::vec2 foot = rect.at({0, 1}) + theme.px(100, 0);
    draw_text(list, theme.body, foot - theme.px(0, 88), {0, 0}, ink::text, menu.selected().help,
              size.x - theme.px(116));
    draw_text(list, theme.small, foot - theme.px(0, 20), {0, 0.5F}, ink::dim,
              "Click, or use the arrows and Enter. Esc closes the menu.");
    ImGui::End();
    if (is_chosen) {
        menu.activate();
    }
}

}  // namespace strafelab
