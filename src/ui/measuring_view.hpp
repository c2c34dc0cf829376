#pragma once

#include "lab/features/target_lines.hpp"
#include "lab/lab.hpp"
#include "render/lab_style.hpp"
#include "ui/canvas.hpp"

namespace strafelab {

/// What is drawn over the map to measure it: the ruler, the labels of the jump arc and of a
/// stopped ghost, and the clip view's lines and legend.
class MeasuringView {
public:
    /// The lines show through walls, and lie under the cards.
    void draw_lines(const Lab& lab, const Canvas& canvas);
    void draw_cards(const Lab& lab, const Canvas& canvas);

private:
    struct ClipOverlay {
        std::vector<TargetLine> lines;
        std::vector<LegendRow> legend;
    };

    const ClipOverlay& clip_overlay(const Lab& lab);

    /// By the level, and whether it shows its own textures.
    Cached<std::pair<std::shared_ptr<const Level>, bool>, ClipOverlay> clip_overlay_;
};

}  // namespace strafelab
