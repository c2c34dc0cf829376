#include "config/bindings.hpp"

#include "base/text.hpp"
#include "cvars/script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace strafelab {

std::span<const Bindable> bindables() {
    static constexpr auto all = std::to_array<Bindable>({
        {"+forward", "Forward", "w"},
        {"+back", "Back", "s"},
        {"+moveleft", "Strafe left", "a"},
        {"+moveright", "Strafe right", "d"},
        {"+jump", "Jump, swim up", "space mwheelup mwheeldown pad_a pad_lt"},
        {"+crouch", "Crouch, swim down", "ctrl c pad_b"},
        {"+sprint", "Sprint", "shift pad_ls"},
        {"+attack", "Fire", "mouse1 pad_rt"},
        {"weapon", "Next weapon", "q pad_rs"},
        {"weapon 4", "Grenade launcher", "4"},
        {"weapon 5", "Rocket launcher", "5"},
        {"weapon 8", "Plasma gun", "8"},
        {"+left", "Look left", "leftarrow"},
        {"+right", "Look right", "rightarrow"},
        {"+lookup", "Look up", "uparrow"},
        {"+lookdown", "Look down", "downarrow"},
        {"use", "Take a sign's settings", "e pad_x"},
        {"keep", "Keep a sign's settings", "k"},
        {"respawn", "Respawn", "r pad_back"},
        {"restart", "Start the course", "t pad_y"},
        {"restart-stage", "Restart the stage", "backspace pad_left"},
        {"next-track", "Next bonus", "pgdn"},
        {"mark", "Mark a corner of a zone", "z"},
        {"mark undo", "Take a zone back", "del"},
        {"next-spawn", "Next station, lesson or course", "n pad_right"},
        {"school", "Enter or leave the school", "y pad_up"},
        {"demonstrate", "Show the lesson or course", "i pad_down"},
        {"medal bronze", "Race the bronze ghost", "1"},
        {"medal silver", "Race the silver ghost", "2"},
        {"medal gold", "Race the gold ghost", "3"},
        {"toggle show_line", "The ghost's line", "0"},
        {"noclip", "Noclip", "v"},
        {"menu", "Menu", "tab pad_start"},
        {"panel", "Panel", "f1 escape"},
        {"console", "Console", "`"},
        {"toggle show_plots", "Plots", "f2"},
        {"toggle show_strafe", "Strafe guide", "f3"},
        {"toggle show_clip", "Clip brushes, triggers", "f4"},
        {"toggle r_textures", "Textures or slope colours", "x"},
        {"savespot", "Save this spot", "f5 f7 pad_lb"},
        {"loadspot", "Go back to it", "f6 pad_rb"},
        {"prevspot", "Go to the spot before it", "f8"},
        {"record", "Start or stop recording", "f9"},
        {"toggle vid_fullscreen", "Fullscreen", "f11"},
        {"undo", "Undo a change of tuning", "-"},
        {"redo", "Redo it", "equals"},
        {"swap", "Swap A and B", "b"},
        {"twin", "A ghost that uses the other set", "g"},
        {"route", "Find a way to where you aim", "f"},
        {"route finish", "Find a way to the finish", "h"},
        {"raceroute", "Race that way", "j"},
        {"watchroute", "Watch it", "l"},
        {"toggle show_reach", "Colour floors by the skill needed", "m"},
        {"ruler", "Ruler", "u"},
        {"pause", "Pause", "p"},
        {"seek -1", "Replay: one tick back", ","},
        {"seek +1", "Replay: one tick on", "."},
        {"slower", "Slow motion", "["},
        {"faster", "Faster again", "]"},
        {"camera", "Replay: next camera", "o"},
        {"takeover", "Replay: take over", "enter"},
    });
    return all;
}

const Bindings& default_bindings() {
    static const Bindings defaults = [] {
        Bindings bindings;
        for (const Bindable& bindable : bindables()) {
            for (const std::string_view key : words_of(bindable.keys)) {
                bindings.emplace(key, bindable.command);
            }
        }
        return bindings;
    }();
    return defaults;
}

std::vector<std::string> keys_for(const Bindings& bindings, std::string_view command) {
    std::vector<std::string> keys;
    for (const auto& [key, bound] : bindings) {
        if (bound == command) {
            keys.push_back(key);
        }
    }
    // A hint shows the first: the usual key, or else the keyboard's shortest name.
    const std::span all = bindables();
    const auto usual = std::ranges::find(all, command, &Bindable::command);
    const auto rank = [&](const std::string& key) -> std::size_t {
        return usual != all.end() && words_of(usual->keys).front() == key
                   ? 0
                   : key.size() + (key.starts_with("pad_") ? 100 : 0);
    };
    std::stable_sort(keys.begin(), keys.end(),
                     [&rank](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return keys;
}

bool toggles_console(const Bindings& bindings, std::string_view key) {
    const auto bound = bindings.find(key);
    return bound != bindings.end() &&
           std::ranges::any_of(statements_of(bound->second),
                               [](const Words& words) { return words[0] == "console"; });
}

std::string bindings_cfg(const Bindings& bindings) {
    const Bindings& defaults = default_bindings();
    std::string text;
    for (const auto& [key, command] : defaults) {
        text += bindings.contains(key) ? "" : fmt::format("unbind \"{}\"\n", key);
    }
    for (const auto& [key, command] : bindings) {
        const auto usual = defaults.find(key);
        text += usual != defaults.end() && usual->second == command
                    ? ""
                    : fmt::format("bind \"{}\" \"{}\"\n", key, command);
    }
    return text;
}

}  // namespace strafelab
