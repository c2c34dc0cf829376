#pragma once

// What can be typed in the console, bound to a key, or written in a config for the game. A
// statement is one of `Lab::commands`, a question, or a change of the config. `prompt` completes
// lines, and `sharing` makes and follows links.

#include "lab/lab.hpp"

namespace strafelab {

// In these three, a bad statement becomes a notice.

/// Runs a line, a link or a pasted config, as the console does.
void execute(Lab& lab, std::string_view line);
void execute_statement(Lab& lab, const Words& words);

/// Runs what is bound to the key.
void press(Lab& lab, std::string_view key);

/// Those that belong to no feature.
[[nodiscard]] std::vector<ConsoleCommand> core_commands();

/// Null if there is none of that name.
[[nodiscard]] const ConsoleCommand* find_command(std::span<const ConsoleCommand> commands,
                                                 std::string_view name);

/// All that follows the command, so that a path needs no quotes. Throws `Error` if nothing does.
[[nodiscard]] std::string argument_of(const Lab& lab, const Words& words);

/// Where a command such as `record [FILE]` is to save its run.
[[nodiscard]] std::filesystem::path run_file_named(const Lab& lab, const Words& words);

}  // namespace strafelab
