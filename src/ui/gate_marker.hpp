#pragma once

#include "lab/lab.hpp"
#include "lab/profile/cached.hpp"
#include "render/frame.hpp"
#include "tools/solve/map_logic.hpp"
#include "ui/canvas.hpp"

namespace strafelab {

/// Marks a course's next gate, or points to it while it is out of view.
class GateMarker {
public:
    void draw(const Lab& lab, const Canvas& canvas);

private:
    Cached<std::shared_ptr<const Level>, std::shared_ptr<const MapLogic>> logic_;
};

/// Takes the glow from each gate that this lap has passed, and gives it a green ring.
void mark_passed_gates(RenderFrame& frame, const Course& course);

}  // namespace strafelab
