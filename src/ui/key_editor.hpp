#pragma once

#include "lab/lab.hpp"
#include "ui/theme.hpp"

#include <string>

namespace strafelab {

/// The panel's tab of key bindings.
class KeyEditor {
public:
    void draw(Lab& lab, const Theme& theme);

    /// Whether it is waiting for a key to bind.
    [[nodiscard]] bool awaits_key() const { return !command_.empty(); }

    /// Binds the key that was awaited. Esc, a click elsewhere and the wheel cancel instead.
    void take_key(Lab& lab, const std::string& key);
    void cancel() { command_.clear(); }

private:
    void bind(Lab& lab, const std::string& key);
    void draw_mouse_keys(Lab& lab);

    std::string command_;  ///< The one whose key is awaited.
};

}  // namespace strafelab
