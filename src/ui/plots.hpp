#pragma once

#include "lab/lab.hpp"
#include "ui/theme.hpp"

#include <vector>

namespace strafelab {

/// Speed, height, lean and bob over the last seconds, with jumps and wall hits marked.
class LivePlots {
public:
    void draw(const Lab& lab, const Theme& theme, Layout& layout);

private:
    std::vector<Sample> samples_;
    bool held_ = false;
};

}  // namespace strafelab
