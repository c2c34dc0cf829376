#pragma once

#include "lab/console/prompt.hpp"
#include "lab/lab.hpp"
#include "ui/theme.hpp"

namespace strafelab {

/// Takes pasted text that the console's one line could not hold. Returns false for any other.
bool paste_lines(Lab& lab, std::string_view text);

/// The drop-down console.
class Console {
public:
    void draw(Lab& lab, Layout& layout);

private:
    void edit(Lab& lab, ImGuiInputTextCallbackData& box);

    PromptHistory history_;
    std::array<char, 8192> line_{};
    const Notice* newest_ = nullptr;
};

}  // namespace strafelab
