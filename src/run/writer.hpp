#pragma once

#include "run/run.hpp"

namespace strafelab {

/// Gives the text of a run piece by piece, as the run grows.
class RunWriter {
public:
    /// What has been added to `run` since the last call; the first gives the heading too. A map
    /// inside `folder` is named relative to it.
    [[nodiscard]] std::string more_of(const Run& run, const std::filesystem::path& folder);

    /// For a run that keeps no rows, after `more_of`: the next row and the `#` lines below it.
    void append_next(std::string& text, const Run& run, const Row& row);

    /// Not if it has gained a column since the heading was written.
    [[nodiscard]] bool can_go_on_with(const Run& run) const {
        return has_sprint_ == run.has_sprint;
    }

private:
    void append_directives(std::string& text, const Run& run);

    bool has_heading_ = false;
    bool has_sprint_ = false;
    std::size_t rows_ = 0;
    std::size_t directives_ = 0;
};

// Rewriting a run file in the newest format, without playing it.

/// Gives `write` the file in the newest format, piece by piece. Its rows, results and `#` lines
/// stay as they are, except that the state keys of format 1 are migrated; only those need the map.
/// Returns warnings. Throws `Error` for a faulty file, before it has written anything.
std::vector<std::string> convert_run(std::string_view text, const std::filesystem::path& file,
                                     const std::function<void(std::string_view)>& write);

}  // namespace strafelab
