#pragma once

#include "lab/lab.hpp"

#include <string>
#include <string_view>

namespace strafelab {

/// The keys that run a command and can be pressed here.
[[nodiscard]] std::vector<std::string> free_keys_for(const Bindings& bindings,
                                                     std::string_view command);

/// The key that runs a command, as the user's keyboard prints it.
[[nodiscard]] std::string key_for(const Bindings& bindings, std::string_view command);

/// Replaces each bindable command in brackets, such as [+forward], by its key, or by its name if it
/// has no key. Other text in brackets is left as it is.
[[nodiscard]] std::string with_keys(std::string_view text, const Bindings& bindings);

/// `text`, and the command's key if it has one.
[[nodiscard]] std::string command_caption(const Bindings& bindings, std::string_view text,
                                          std::string_view command);

/// A button that runs a command, and shows its key.
void command_button(Lab& lab, std::string_view text, std::string_view command);

}  // namespace strafelab
