#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

class Lab;

/// The lines typed into the console, to go back through.
class PromptHistory {
public:
    void add(std::string line);

    /// One line earlier or later. Past the newest is an empty line.
    [[nodiscard]] std::string earlier();
    [[nodiscard]] std::string later();

private:
    std::vector<std::string> lines_;
    std::size_t at_ = 0;
};

struct Completion {
    std::string line;                  ///< As far as all candidates agree.
    std::vector<std::string> options;  ///< If there are several.
};

/// Completes the last word: a command, a cvar, a preset, a choice or a file, as its place calls
/// for.
[[nodiscard]] Completion complete(Lab& lab, std::string_view line);

}  // namespace strafelab
