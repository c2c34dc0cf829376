#pragma once

#include "ui/canvas.hpp"

namespace strafelab {

/// The crosshair, speedometer, course clock, hints and news.
class Hud {
public:
    void draw(const Lab& lab, const Canvas& canvas, float seconds);

private:
    float seconds_moving_ = 0.0F;  ///< The hint goes once the player has clearly got the idea.
};

}  // namespace strafelab
