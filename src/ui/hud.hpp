#pragma once

#include "lab/lab.hpp"
#include "lab/profile/cached.hpp"
#include "ui/canvas.hpp"
#include "ui/measuring_view.hpp"

namespace strafelab {

/// How a sign's offer stands to a tuning.
struct OfferState {
    bool taken = false;
    std::string fault;  ///< Empty for a sound one.
};

/// All that lies on the stage: clock, speedometer, crosshair, overlays, hints and news.
class Hud {
public:
    void draw(const Lab& lab, const Canvas& canvas, float seconds);

private:
    float seconds_moving_ = 0.0F;  ///< The hint goes once the player has clearly got the idea.
    Cached<std::pair<std::string, Tuning>, OfferState> offer_;
    MeasuringView measuring_;
};

}  // namespace strafelab
