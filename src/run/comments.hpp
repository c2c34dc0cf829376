#pragma once

// Telling a run file's directives from its prose.

#include "run/run.hpp"

namespace strafelab {

/// A `#` line, as it stands in the file.
struct CommentLine {
    std::string_view text;
    std::size_t row = 0;  ///< How many rows stand before it.
    std::size_t line = 0;
};

/// Whether a `#` line that begins with this word, in any letter case, means something.
[[nodiscard]] bool is_run_keyword(std::string_view word);

/// The version, if this is the `strafelab-run` line. Throws `Error` if we cannot read that version.
[[nodiscard]] std::optional<int> version_in(std::string_view line);

/// Adds what the line says to the run, or a warning if it is prose that begins like a directive.
/// Returns the line without what a spreadsheet added. Throws `Error` for a faulty directive.
std::string read_comment(Run& run, const CommentLine& comment, char delimiter);

}  // namespace strafelab
