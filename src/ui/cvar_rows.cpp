#include "base/text.hpp"
#include "cvars/quantity.hpp"
#include "ui/panel.hpp"

#include <fmt/format.h>

#include <utility>

namespace strafelab {
namespace {

/// About 200 round values across the slider, so that dragging gives 5.5 and not 5.4873.
float snapped(const Cvar& cvar, float value) {
    const double step =
        std::pow(10.0, std::floor(std::log10(double{cvar.slider.max - cvar.slider.min} / 80.0)));
    return static_cast<float>(std::round(double{value} / step) * step);
}

void draw_slider(Notices& notices, const Theme& theme, const Cvar& cvar, float width,
                 float metres_per_unit) {
    const float box_width = theme.px(62);
    float value = cvar.get();
    ImGui::SetNextItemWidth(width - box_width - ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::SliderFloat("##slider", &value, cvar.slider.min, cvar.slider.max, "",
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        cvar.set(snapped(cvar, value));
    }
    const glm::vec2 low = vec(ImGui::GetItemRectMin());
    const glm::vec2 high = vec(ImGui::GetItemRectMax());
    const bool grab_on_right = value > (cvar.slider.min + cvar.slider.max) / 2.0F;
    draw_text(*ImGui::GetWindowDrawList(), theme.small,
              {grab_on_right ? low.x + theme.px(6) : high.x - theme.px(6), (low.y + high.y) / 2.0F},
              {grab_on_right ? 0.0F : 1.0F, 0.5F}, faded(ink::dim, 0.8F), cvar.unit);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(box_width);
    if (const std::optional<std::string> typed = value_box("##value", cvar.text())) {
        notices.attempt([&] { cvar.set(parse_quantity(cvar, *typed, metres_per_unit)); });
    }
}

void draw_list(const Cvar& cvar, float width) {
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##list", cvar.text().c_str())) {
        for (const std::string_view choice : cvar.choices) {
            if (ImGui::Selectable(std::string{choice}.c_str(), choice == cvar.text())) {
                cvar.set(cvar.parse(choice));
            }
        }
        ImGui::EndCombo();
    }
}

/// An arrow that turns back on itself.
bool reset_button(const Theme& theme) {
    const bool pressed = ImGui::InvisibleButton("reset", {theme.px(18), ImGui::GetFrameHeight()});
    const glm::vec2 middle = (vec(ImGui::GetItemRectMin()) + vec(ImGui::GetItemRectMax())) / 2.0F;
    const ImU32 colour = ImGui::IsItemHovered() ? ink::text : ink::accent;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PathArcTo(im(middle), theme.px(5), -2.4F, 2.6F, 14);
    list.PathStroke(colour, 0, 1.6F * theme.scale);
    list.AddTriangleFilled(im(middle + theme.px(-7, -7)), im(middle + theme.px(-1, -1)),
                           im(middle + theme.px(-7, -1)), colour);
    return pressed;
}

void draw_row(Notices& notices, const Theme& theme, const Cvar& cvar, const Cvar& usual,
              Model model, float metres_per_unit) {
    const bool changed = cvar.get() != usual.get();
    const bool ignored = !cvar.matters_to(model);
    const float name_width = theme.px(166);
    const float width = ImGui::GetContentRegionAvail().x - name_width - theme.px(24);
    ImGui::PushID(std::string{cvar.name}.c_str());
    ImGui::BeginGroup();
    ImGui::BeginDisabled(ignored);
    ImGui::AlignTextToFramePadding();
    label(cvar.name, changed ? ink::accent : ink::text);
    ImGui::SameLine(name_width);
    if (!cvar.choices.empty()) {
        draw_list(cvar, width);
    } else if (cvar.is_switch()) {
        ImGui::Checkbox("##switch", std::get<bool*>(cvar.field));
    } else {
        draw_slider(notices, theme, cvar, width, metres_per_unit);
    }
    ImGui::EndDisabled();
    ImGui::EndGroup();
    const std::string limits =
        cvar.is_whole()
            ? ""
            : fmt::format("\nType any value from {} to {} {}", number_text(cvar.limits.min),
                          number_text(cvar.limits.max), cvar.unit);
    tooltip(theme,
            fmt::format("{}{}{}", ignored ? "This game's movement does not use this cvar.\n" : "",
                        cvar.help, limits));
    if (changed) {
        ImGui::SameLine(name_width + width + theme.px(4));
        if (reset_button(theme)) {
            cvar.set(usual.get());
        }
        tooltip(theme, "Back to " + usual.text());
    }
    ImGui::PopID();
}

}  // namespace

int draw_cvar_rows(Tuner& tuner, Notices& notices, const Theme& theme,
                   const std::function<bool(const Cvar&)>& wanted,
                   std::span<const std::string> crawl) {
    Config defaults{.tuning = tuner.preset(), .bindings = {}};
    const Cvars usual = cvars_of(defaults);
    const Cvars table = cvars_of(tuner.config());
    std::string_view group;
    int count = 0;
    for (std::size_t row = 0; row < table.size(); ++row) {
        if (wanted(table[row])) {
            if (std::exchange(group, table[row].group) != table[row].group) {
                heading(theme, group);
            }
            draw_row(notices, theme, table[row], usual[row], tuner.playing().settings.model,
                     tuner.config().preferences.metres_per_unit);
            // Below the sliders that cause them, so that none moves while it is dragged.
            for (const std::string& warning :
                 table[row].name == "sv_duckspeed" ? crawl : std::span<const std::string>{}) {
                paragraph(warning, ink::bad);
            }
            ++count;
        }
    }
    return count;
}

}  // namespace strafelab
