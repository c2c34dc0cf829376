#pragma once

// The one table of keys. They are named by their place on a US keyboard.

#include <string>
#include <string_view>

namespace strafelab {

/// The name that bindings use for a key that is given under any of its names, such as Quake's
/// `KP_INS` or Quake III's `0x3b`, in any letter case. Empty if there is no such key.
[[nodiscard]] std::string key_named(std::string_view name);

/// The name of the key with this USB usage, which is its SDL scancode too. Empty if it has none.
[[nodiscard]] std::string_view key_with_usage(int usage);

}  // namespace strafelab
