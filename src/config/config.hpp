#pragma once

// The sandbox's settings. A `Tuning` is the cvars that a run depends on, `Preferences` are the
// player's own, and `Bindings` are the keys; a `Config` is all three, and .cfg scripts change it.
// Links, signs' offers and exports are other ways in and out for a tuning.

#include "config/bindings.hpp"
#include "config/preferences.hpp"
#include "config/tuning.hpp"
#include "cvars/script.hpp"

#include <filesystem>
#include <optional>

namespace strafelab {

/// All that a .cfg file can set: every cvar of the program, and the keys.
struct Config {
    Tuning tuning;
    Preferences preferences;
    Bindings bindings = default_bindings();
    std::string own_preset{};  ///< The user's preset that the tuning started from, if any.

    bool operator==(const Config&) const = default;
};

[[nodiscard]] Cvars cvars_of(Config& config);

/// The values that `reset` goes back to: the tuning's preset, and the default preferences.
[[nodiscard]] Config defaults_for(const Config& config);

/// Runs `reset` or `reset CVAR`. Returns false for an unknown cvar.
bool reset_to(Config& config, Config defaults, const Words& words);

/// Throws `Error` for an unknown name or a bad value.
void assign(Config& config, const Assignment& assignment);

/// A script that works on `config`, and knows `preset` and `reset` too. `more` is asked first.
[[nodiscard]] Script script_for(Config& config, Script::Commands more = {});

/// What the command line asks for. It applies in this order.
struct Overrides {
    std::optional<std::string> preset;
    std::vector<std::filesystem::path> files;
    std::vector<std::string> assignments;  ///< Each `CVAR=VALUE`.
};

/// Applies the files and assignments, but not the preset. Returns warnings; throws `Error`.
std::vector<std::string> apply_files_and_assignments(Config& config, const Overrides& overrides,
                                                     Script::Commands more = {});

/// Whether the game has a console command, or a button such as `+forward`, of this name.
using IsCommand = bool (*)(std::string_view name);

/// Runs `bind KEY COMMAND` or `unbind KEY`. Returns false for any other statement, and for a key or
/// a command that we do not have: another engine's `bind r "impulse 7"` must not cost us a key.
bool run_bind(const Words& words, Bindings& bindings, IsCommand is_command);

/// The words from `first` on, with spaces between them.
[[nodiscard]] std::string joined(const Words& words, std::size_t first);

}  // namespace strafelab
