#pragma once

#include <SDL.h>

#include <optional>
#include <string>
#include <string_view>

namespace strafelab {

/// A key, mouse button or controller button going down or up.
struct KeyChange {
    std::string key;  ///< As `bind` names it.
    bool down = false;
};

/// False for a key that belongs to the browser, and so never reaches the game.
[[nodiscard]] bool is_free_key(std::string_view key);

/// None for other events, repeats, and keys that have no name or are not free. A wheel notch only
/// ever goes down.
[[nodiscard]] std::optional<KeyChange> key_change(const SDL_Event& event);

/// What is printed on the key in that place, on the user's own keyboard.
[[nodiscard]] std::string key_label(std::string_view key);

/// For a browser, where SDL does not know the keyboard's layout.
void set_key_label(std::string_view key, std::string label);

}  // namespace strafelab
