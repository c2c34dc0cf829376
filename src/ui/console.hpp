#pragma once

#include "lab/lab.hpp"
#include "lab/prompt.hpp"
#include "ui/theme.hpp"

namespace strafelab {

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
