#include "ui/shortcuts.hpp"

#include "lab/console/commands.hpp"
#include "platform/keys.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

namespace strafelab {

std::vector<std::string> free_keys_for(const Bindings& bindings, std::string_view command) {
    std::vector<std::string> keys = keys_for(bindings, command);
    std::erase_if(keys, [](const std::string& key) { return !is_free_key(key); });
    return keys;
}

std::string key_for(const Bindings& bindings, std::string_view command) {
    const std::vector<std::string> keys = free_keys_for(bindings, command);
    return keys.empty() ? "" : key_label(keys.front());
}

std::string with_keys(std::string_view text, const Bindings& bindings) {
    std::string filled;
    for (std::size_t close = text.find(']'); close != std::string_view::npos;
         close = text.find(']')) {
        const std::size_t open = std::min(text.rfind('[', close), close);
        const std::string_view command = text.substr(open + 1, close - std::min(open + 1, close));
        if (std::ranges::count(bindables(), command, &Bindable::command) > 0) {
            const std::string key = key_for(bindings, command);
            filled += text.substr(0, open);
            filled += key.empty() ? fmt::format("'{}'", command) : key;
        } else {
            filled += text.substr(0, close + 1);
        }
        text.remove_prefix(close + 1);
    }
    return filled + std::string{text};
}

std::string command_caption(const Bindings& bindings, std::string_view text,
                            std::string_view command) {
    const std::string key = key_for(bindings, command);
    return key.empty() ? std::string{text} : fmt::format("{}  ({})", text, key);
}

void command_button(Lab& lab, std::string_view text, std::string_view command) {
    const std::string caption = command_caption(lab.config().bindings, text, command);
    if (ImGui::Button(fmt::format("{}###{}", caption, command).c_str())) {
        execute(lab, command);
    }
}

}  // namespace strafelab
