#pragma once

// Rewriting a run file in the newest format, without playing it.

#include "run/run.hpp"

namespace strafelab {

/// Gives `write` the file in the newest format, piece by piece. Its rows, results and `#` lines
/// stay as they are, except that the state keys of format 1 are migrated; only those need the map.
/// Returns warnings. Throws `Error` for a faulty file, before it has written anything.
std::vector<std::string> convert_run(std::string_view text, const std::filesystem::path& file,
                                     const std::function<void(std::string_view)>& write);

}  // namespace strafelab
