#include "ui/shortcuts.hpp"

#include "platform/keys.hpp"

#include <fmt/core.h>
#include <imgui.h>

namespace strafelab {

std::string key_for(const Bindings& bindings, std::string_view command) {
    const std::vector<std::string> keys = keys_for(bindings, command);
    return keys.empty() ? "" : key_label(keys.front());
}

void command_button(Lab& lab, std::string_view text, std::string_view command) {
    const std::string key = key_for(lab.config().bindings, command);
    if (ImGui::Button(fmt::format("{}{}###{}", text, key.empty() ? "" : "  (" + key + ")", command)
                          .c_str())) {
        lab.execute(command);
    }
}

}  // namespace strafelab
