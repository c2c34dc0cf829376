#pragma once

#include "lab/lab.hpp"
#include "ui/theme.hpp"

namespace strafelab {

/// The maps of an archive or a folder, to search and choose from.
class MapList {
public:
    void draw(Lab& lab, const Theme& theme, Layout& layout);

private:
    bool draw_search();

    std::vector<std::filesystem::path> maps_;
    std::vector<std::size_t> matches_;
    std::array<char, 128> search_{};
    int marked_ = 0;  ///< The match that Enter opens.
};

}  // namespace strafelab
