#pragma once

#include "run/run.hpp"

namespace strafelab {

/// Gives the text of a run piece by piece, as the run grows.
class RunWriter {
public:
    /// What has been added to `run` since the last call; the first gives the heading too. A map
    /// inside `folder` is named relative to it.
    [[nodiscard]] std::string more_of(const Run& run, const std::filesystem::path& folder);

private:
    void append_directives(std::string& text, const Run& run);

    bool has_heading_ = false;
    std::size_t rows_ = 0;
    std::size_t directives_ = 0;
};

}  // namespace strafelab
