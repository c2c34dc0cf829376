#include "lab/demo_signs.hpp"

#include "tools/teach/strafing.hpp"

namespace strafelab {

std::vector<Sign> demo_signs(const Level& demo, const Technique& technique,
                             const Settings& settings) {
    std::vector<Sign> signs = demo.signs;
    for (Sign& sign : signs) {
        if (sign.title == "Welcome") {
            sign.message = "Each coloured station shows one thing. [next-spawn] goes to the next.\n"
                           "[school] opens the school, which teaches the jumps.\n"
                           "[toggle show_strafe] shows the strafe guide.\n"
                           "Pale ground is walked on. Violet slopes are surfed.";
        } else if (sign.title == "Bunny hopping") {
            sign.message = hopping_words(technique, settings) + " " + strafing_words(technique) +
                           (gains_in_air(technique) ? " [toggle show_strafe] shows a guide." : "");
        } else if (sign.title == "Surfing") {
            sign.message = gains_in_air(technique)
                               ? "Drop onto the side of the ramp. Let go of [+forward], hold "
                                 "[+moveleft] or [+moveright] toward the ramp, and look where you "
                                 "want to go."
                               : "This tuning has no air control, so you slide off the ramp. Try "
                                 "the surf preset.";
        }
    }
    return signs;
}

}  // namespace strafelab
