#pragma once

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

    bool operator==(const Config&) const = default;
};

[[nodiscard]] Cvars cvars_of(Config& config);

/// The values that `reset` goes back to: the tuning's preset, and the default preferences.
[[nodiscard]] Config defaults_for(const Config& config);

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

}  // namespace strafelab
