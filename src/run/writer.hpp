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

}  // namespace strafelab
