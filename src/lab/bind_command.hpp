#pragma once

#include "config/bindings.hpp"
#include "cvars/script.hpp"

namespace strafelab {

/// Runs `bind KEY COMMAND` or `unbind KEY`. Returns false for any other statement, and for a key or
/// a command that we do not have: another engine's `bind r "impulse 7"` must not cost us a key.
bool run_bind(const Words& words, Bindings& bindings);

/// The words from `first` on, with spaces between them.
[[nodiscard]] std::string joined(const Words& words, std::size_t first);

}  // namespace strafelab
