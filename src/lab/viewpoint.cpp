#include "lab/viewpoint.hpp"

namespace strafelab {

Viewpoint viewpoint_of(const Lab& lab) {
    Settings settings = lab.tuning().settings;
    if (lab.config().preferences.display.comfort) {
        settings.sway.roll_angle = 0.0F;
        settings.sway.bob = 0.0F;
    }
    const float blend = lab.clock().blend(tick_length(settings));
    const glm::vec2 angles = lab.replay() != nullptr
                                 ? lab.game().angles(blend)
                                 : glm::vec2{lab.controls().pitch(), lab.controls().yaw()};
    return {blend, angles, lab.game().camera(angles, blend, settings)};
}

}  // namespace strafelab
