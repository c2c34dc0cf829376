#pragma once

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

// The one table of keys. They are named by their place on a US keyboard.

/// The name that bindings use for a key that is given under any of its names, such as Quake's
/// `KP_INS` or Quake III's `0x3b`, in any letter case. Empty if there is no such key.
[[nodiscard]] std::string key_named(std::string_view name);

/// The name of the key with this USB usage, which is its SDL scancode too. Empty if it has none.
[[nodiscard]] std::string_view key_with_usage(int usage);

}  // namespace strafelab
