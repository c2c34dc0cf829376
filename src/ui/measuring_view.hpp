#pragma once

#include "lab/features/target_lines.hpp"
#include "lab/lab.hpp"
#include "render/level_mesh.hpp"
#include "ui/canvas.hpp"

namespace strafelab {

/// What is drawn over the map to measure it: the ruler, what the jump arc and a stopped ghost
/// tell, and the clip view's lines and legend.
class MeasuringView {
public:
    /// They show through walls, and lie under the cards.
    void draw_lines(const Lab& lab, const Canvas& canvas);
    void draw_cards(const Lab& lab, const Canvas& canvas);

private:
    struct Study {
        std::vector<TargetLine> lines;
        std::vector<LegendRow> legend;
    };

    const Study& study_of(const Lab& lab);

    /// By the level, and whether it shows its own textures.
    Cached<std::pair<std::shared_ptr<const Level>, bool>, Study> study_;
};

}  // namespace strafelab
