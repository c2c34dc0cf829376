#include "lab/race_commands.hpp"

#include "base/text.hpp"
#include "lab/best_times.hpp"
#include "lab/viewpoint.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace strafelab {

void do_save_spot(Lab& lab, const Words& words) {
    lab.save_spot(joined(words, 1));
    lab.notices().tell(fmt::format("Spot {} saved", lab.spots().current_name()));
}

void do_load_spot(Lab& lab, const Words& words) {
    lab.restore_spot(joined(words, 1));
}

void do_earlier_spot(Lab& lab, const Words& /*words*/) {
    lab.restore_spot(lab.spots().earlier_name());
    lab.notices().tell("Spot " + lab.spots().current_name());
}

void do_times(Lab& lab, const Words& /*words*/) {
    const std::vector<BestTime> times = BestTimes{}.list(lab.profile(), lab.tuner(), lab.map());
    for (const BestTime& time : times) {
        lab.notices().reply(fmt::format("{}: {} with {}", time.map_name, clock_text(time.seconds),
                                        time.tuning_name));
    }
    if (times.empty()) {
        lab.notices().reply("No best times yet.");
    }
}

void do_camera(Lab& lab, const Words& words) {
    const std::span<const std::string_view> names = ReplayCamera::mode_names;
    if (lab.replay() == nullptr) {
        throw Error("the camera can be changed in a replay");
    }
    const std::size_t index =
        words.size() == 1
            ? (static_cast<std::size_t>(lab.camera().mode()) + 1) % names.size()
            : static_cast<std::size_t>(std::ranges::find(names, lowered(joined(words, 1))) -
                                       names.begin());
    if (index == names.size()) {
        throw Error("camera: expected eyes, chase or free, found " + in_quotes(joined(words, 1)));
    }
    const Camera now = viewpoint_of(lab).camera;
    lab.camera().set_mode(static_cast<ReplayCamera::Mode>(index), now.eye);
    lab.controls().face(glm::degrees(std::asin(std::clamp(-now.forward.z, -1.0F, 1.0F))),
                        lab.controls().yaw());
}

}  // namespace strafelab
