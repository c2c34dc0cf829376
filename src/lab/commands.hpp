#pragma once

// What can be typed in the console, bound to a key, or written in a config for the game.

#include "cvars/script.hpp"

#include <span>
#include <string_view>

namespace strafelab {

class Lab;
struct Config;
class Profile;
class Notices;

struct ConsoleCommand {
    std::string_view name;
    std::string_view arguments;
    std::string_view help;
    void (*run)(Lab&, const Words&);  ///< Null for those that any config may use.
};

[[nodiscard]] std::span<const ConsoleCommand> console_commands();
[[nodiscard]] const ConsoleCommand* find_command(std::string_view name);

/// Throws `Error` for an unknown or bad statement.
void run_statement(Lab& lab, const Words& words);

/// What a config for the game may use beyond cvars: `bind`, `unbind` and the user's own presets.
[[nodiscard]] Script::Commands config_commands(Config& config, const Profile& profile,
                                               Notices& notices);

/// Whether a text must be run as a whole, as a config file is: several lines, or an export.
[[nodiscard]] bool is_script(std::string_view text);

/// Applies its settings, and then runs its other commands in order. Throws `Error`.
void run_script(Lab& lab, std::string_view text);

}  // namespace strafelab
