#include "lab/console/sharing.hpp"

#include "base/text.hpp"
#include "config/link.hpp"
#include "lab/lab.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

void go_to_station(Lab& lab, int station) {
    const auto count = static_cast<int>(lab.session.map().level().spawns.size());
    if (station > count) {
        throw Error(fmt::format(
            "Skipped a part of the link: station {} is past this map's last, {}", station, count));
    }
    lab.session.go_to_spawn(static_cast<std::size_t>(station - 1));
}

/// The spawn point that the player is nearest to, counted from 1.
int station_here(const Lab& lab) {
    const std::vector<Spawn>& spawns = lab.session.map().level().spawns;
    const auto distance = [&lab](const Spot& spot) {
        return glm::distance(spot.origin, lab.session.game().player().origin);
    };
    return static_cast<int>(std::ranges::min_element(spawns, {}, distance) - spawns.begin()) + 1;
}

}  // namespace

std::string link_to(const Lab& lab) {
    Link link{.tuning = lab.session.tuning()};
    if (const float fov = lab.config().preferences.display.fov; fov != Preferences{}.display.fov) {
        link.fov = fov;
    }
    if (!lab.session.map().file() && station_here(lab) > 1) {
        link.station = station_here(lab);
    }
    return lab.host.page + link_text(link);
}

std::string link_to_resume(const Lab& lab) {
    const TuningState state = without_offer(lab.tuner.history().current());
    return state.plays_b ? link_text({.tuning = state.b.tuning, .fov = state.fov_of_b}) : "";
}

void follow_link(Lab& lab, std::string_view address) {
    constexpr std::size_t most_problems = 8;
    std::vector<std::string> problems;
    const Link link = read_link(address, problems);
    if (link.tuning || link.fov) {
        lab.borrow(link.tuning.value_or(lab.tuner.playing()), link.fov);
        lab.notices.tell("The link's cvars are now set B. Set A is as you left it.");
    }
    if (link.station) {
        lab.notices.attempt([&] { go_to_station(lab, *link.station); });
    }
    problems.resize(std::min(problems.size(), most_problems));
    lab.notices.complain(problems);
}

}  // namespace strafelab
