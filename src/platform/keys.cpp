#include "platform/keys.hpp"

#include "base/target.hpp"
#include "config/bindings.hpp"

#include <array>
#include <map>
#include <utility>

namespace strafelab {
namespace {

/// By `bind`'s names of the keys.
std::map<std::string, std::string, std::less<>>& printed_on_keys() {
    static std::map<std::string, std::string, std::less<>> printed;
    return printed;
}

std::optional<KeyChange> any_change(const SDL_Event& event) {
    constexpr std::array<std::string_view, 6> mouse_buttons{"",       "mouse1", "mouse3",
                                                            "mouse2", "mouse4", "mouse5"};
    constexpr std::array<std::string_view, 15> pad_buttons{
        "a",  "b",  "x",  "y",  "back", "guide", "start", "ls",
        "rs", "lb", "rb", "up", "down", "left",  "right"};
    const auto from = [](const auto& names, std::size_t index) {
        return std::string{index < names.size() ? names[index] : ""};
    };
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        // Scancodes are places, so W is the same key on every layout.
        return KeyChange{
            std::string{event.key.repeat != 0 ? "" : key_with_usage(event.key.keysym.scancode)},
            event.type == SDL_KEYDOWN};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return KeyChange{from(mouse_buttons, event.button.button),
                         event.type == SDL_MOUSEBUTTONDOWN};
    case SDL_MOUSEWHEEL:
        return event.wheel.y == 0
                   ? std::nullopt
                   : std::optional{KeyChange{
                         (event.wheel.y > 0) != (event.wheel.direction == SDL_MOUSEWHEEL_FLIPPED)
                             ? "mwheelup"
                             : "mwheeldown",
                         true}};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return KeyChange{"pad_" + from(pad_buttons, event.cbutton.button),
                         event.type == SDL_CONTROLLERBUTTONDOWN};
    default:
        return std::nullopt;
    }
}

}  // namespace

bool is_free_key(std::string_view key) {
    // Ctrl with W closes the tab, and no page can prevent that.
    return !in_browser || (key != "ctrl" && key != "f5" && key != "f11" && key != "f12");
}

std::optional<KeyChange> key_change(const SDL_Event& event) {
    const std::optional<KeyChange> change = any_change(event);
    return change && !key_named(change->key).empty() && is_free_key(change->key) ? change
                                                                                 : std::nullopt;
}

void set_key_label(std::string_view key, std::string label) {
    printed_on_keys().insert_or_assign(key_named(key), std::move(label));
}

std::string key_label(std::string_view key) {
    static const std::map<std::string_view, std::string_view> labels{
        {"escape", "Esc"},       {"mouse1", "Click"},      {"mouse2", "Right click"},
        {"mouse3", "Middle"},    {"mwheelup", "Wheel up"}, {"mwheeldown", "Wheel down"},
        {"uparrow", "Up"},       {"downarrow", "Down"},    {"leftarrow", "Left"},
        {"rightarrow", "Right"}, {"pad_lt", "Pad LT"},     {"pad_rt", "Pad RT"},
        {"pad_lb", "Pad LB"},    {"pad_rb", "Pad RB"}};
    if (const auto found = labels.find(key); found != labels.end()) {
        return std::string{found->second};
    }
    if (const auto found = printed_on_keys().find(key); found != printed_on_keys().end()) {
        return found->second;
    }
    std::string label{key == "equals" ? "=" : (key == "semicolon" ? ";" : key)};
    if (label.size() == 1) {
        const std::string printed =
            SDL_GetKeyName(SDL_GetKeyFromScancode(SDL_GetScancodeFromName(label.c_str())));
        label = printed.empty() ? label : printed;
    }
    for (std::size_t i = 0; i < label.size(); ++i) {
        const bool begins_word = i == 0 || label[i - 1] == ' ';
        label[i] = label[i] == '_'
                       ? ' '
                       : static_cast<char>(begins_word ? SDL_toupper(label[i]) : label[i]);
    }
    return label;
}

}  // namespace strafelab
