#pragma once

#include "config/key_names.hpp"

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

/// Key name to .cfg text. The names are those that `key_named` gives.
using Bindings = std::map<std::string, std::string, std::less<>>;

/// Something that the settings offer a key for.
struct Bindable {
    std::string_view command;
    std::string_view label;
    std::string_view keys;  ///< The default ones.
};

[[nodiscard]] std::span<const Bindable> bindables();
[[nodiscard]] const Bindings& default_bindings();

[[nodiscard]] std::vector<std::string> keys_for(const Bindings& bindings, std::string_view command);

/// The `bind` and `unbind` lines that turn the default bindings into these.
[[nodiscard]] std::string bindings_cfg(const Bindings& bindings);

[[nodiscard]] bool toggles_console(const Bindings& bindings, std::string_view key);

}  // namespace strafelab
