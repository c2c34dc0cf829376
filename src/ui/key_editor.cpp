#include "ui/key_editor.hpp"

#include "base/text.hpp"
#include "platform/keys.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace strafelab {
namespace {

/// These also work the panel, so they are bound by a button each and not by pressing them.
constexpr auto mouse_keys =
    std::to_array<std::string_view>({"mouse1", "mouse2", "mouse3", "mwheelup", "mwheeldown"});

/// A button on this line if it fits left of `right`, and else on the next.
bool flowing_key_button(const Theme& theme, const std::string& key, float right) {
    const std::string text = key_label(key);
    if (ImGui::GetItemRectMax().x + size_of(theme.body, text).x + theme.px(24) < right) {
        ImGui::SameLine();
    }
    ImGui::PushStyleColor(ImGuiCol_Button, ink::faint);
    const bool is_pressed = ImGui::Button(fmt::format("{}###{}", text, key).c_str());
    ImGui::PopStyleColor();
    return is_pressed;
}

}  // namespace

void KeyEditor::draw_mouse_keys(Lab& lab) {
    ImGui::PushID("mouse");
    ImGui::BeginGroup();
    for (const std::string_view key : mouse_keys) {
        if (key != "mouse1" && key != "mwheelup") {
            ImGui::SameLine();
        }
        if (ImGui::Button(key_label(key).c_str())) {
            bind(lab, std::string{key});
        }
    }
    ImGui::EndGroup();
    ImGui::PopID();
}

void KeyEditor::draw(Lab& lab, const Theme& theme) {
    paragraph("Press + and then a key or button to add it. Click a key to remove it.");
    // While a key is awaited, a click on any other button only ends the wait.
    const bool was_waiting = awaits_key();
    if (ImGui::Button("Back to the default keys") && !was_waiting) {
        lab.config().bindings = default_bindings();
    }
    for (const Bindable& bindable : bindables()) {
        ImGui::PushID(std::string{bindable.command}.c_str());
        ImGui::AlignTextToFramePadding();
        label(bindable.label);
        ImGui::SameLine(theme.px(166));
        ImGui::BeginGroup();
        const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
        if (command_ == bindable.command) {
            ImGui::AlignTextToFramePadding();
            label("Press a key, or choose one:", ink::accent);
            draw_mouse_keys(lab);
        } else {
            if (ImGui::Button("+") && !was_waiting) {
                command_ = bindable.command;
            }
            for (const std::string& key : free_keys_for(lab.config().bindings, bindable.command)) {
                if (flowing_key_button(theme, key, right) && !was_waiting) {
                    lab.config().bindings.erase(key);
                }
            }
        }
        ImGui::EndGroup();
        ImGui::PopID();
    }
    if (was_waiting && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        cancel();
    }
}

void KeyEditor::take_key(Lab& lab, const std::string& key) {
    if (key == "mouse1") {
        return;  // It may be on one of the mouse's keys; `draw` will see.
    }
    if (key == "escape" || std::ranges::count(mouse_keys, key) > 0) {
        cancel();
    } else {
        bind(lab, key);
    }
}

void KeyEditor::bind(Lab& lab, const std::string& key) {
    const std::string command = std::exchange(command_, {});
    if (command.empty()) {
        return;
    }
    const std::string before = std::exchange(lab.config().bindings[key], command);
    if (!before.empty() && before != command) {
        lab.notices.tell(fmt::format("{} no longer does {}", key_label(key), in_quotes(before)));
    }
}

}  // namespace strafelab
