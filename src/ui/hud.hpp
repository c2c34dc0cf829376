#pragma once

#include "lab/lab.hpp"
#include "lab/profile/cached.hpp"
#include "ui/canvas.hpp"
#include "ui/gate_marker.hpp"
#include "ui/measuring_view.hpp"

namespace strafelab {

/// Whether a tuning already has a sign's offer.
struct OfferState {
    bool taken = false;
    std::string fault;  ///< Why the offer cannot be applied; empty if it can.
};

/// All that lies on the viewport: clock, speedometer, crosshair, overlays, hints and notices.
class Hud {
public:
    void draw(const Lab& lab, const Canvas& canvas, float seconds);

private:
    float seconds_moving_ = 0.0F;  ///< The hint goes once the player has clearly got the idea.
    Cached<std::pair<std::string, Tuning>, OfferState> offer_;
    MeasuringView measuring_;
    GateMarker gate_marker_;
};

}  // namespace strafelab
