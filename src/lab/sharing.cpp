#include "lab/sharing.hpp"

#include "base/text.hpp"
#include "config/link.hpp"
#include "lab/lab.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace strafelab {
namespace {

void go_to_station(Lab& lab, int station) {
    const auto count = static_cast<int>(lab.map().level().spawns.size());
    if (station > count) {
        throw Error(fmt::format(
            "Skipped a part of the link: station {} is past this map's last, {}", station, count));
    }
    const int ahead = (station - 1 - lab.game().state().spawn + count) % count;
    for (int step = 0; step < ahead; ++step) {
        lab.perform(Action::next_spawn);
    }
    if (ahead == 0) {
        lab.perform(Action::respawn);
    }
}

/// The spawn point that the player is nearest to, counted from 1.
int station_here(const Lab& lab) {
    const std::vector<Spot>& spawns = lab.map().level().spawns;
    const auto distance = [&lab](const Spot& spot) {
        return glm::distance(spot.origin, lab.game().player().origin);
    };
    return static_cast<int>(std::ranges::min_element(spawns, {}, distance) - spawns.begin()) + 1;
}

bool has_extension(const std::filesystem::path& file, std::string_view extension) {
    return lowered(file.extension().string()) == extension;
}

}  // namespace

std::string link_to(const Lab& lab) {
    Link link{.tuning = lab.tuning()};
    if (const float fov = lab.config().preferences.display.fov; fov != Preferences{}.display.fov) {
        link.fov = fov;
    }
    if (!lab.map().file() && station_here(lab) > 1) {
        link.station = station_here(lab);
    }
    return lab.host().page + link_text(link);
}

void follow_link(Lab& lab, std::string_view address) {
    constexpr std::size_t most_problems = 8;
    std::vector<std::string> problems;
    const Link link = read_link(address, problems);
    if (link.tuning || link.fov) {
        lab.borrow(link.tuning, link.fov);
    }
    if (link.tuning) {
        lab.notices().tell("The link's cvars are now set B. Set A is as you left it.");
    }
    if (link.station) {
        lab.notices().attempt([&] { go_to_station(lab, *link.station); });
    }
    problems.resize(std::min(problems.size(), most_problems));
    lab.notices().complain(problems);
}

void open_dropped(Lab& lab, std::span<const std::filesystem::path> files) {
    const auto first_with = [files](std::string_view extension) {
        return std::ranges::find_if(
            files, [extension](const auto& file) { return has_extension(file, extension); });
    };
    const auto map = first_with(".map");
    const auto run = first_with(".csv");
    for (const std::filesystem::path& file : files) {
        if (has_extension(file, ".cfg")) {
            lab.run({"exec", file.string()});
        }
    }
    if (map != files.end()) {
        lab.run({"map", map->string()});
    }
    if (run != files.end()) {
        lab.run({"replay", run->string()});
    }
    if (!files.empty() && map == files.end() && run == files.end() &&
        first_with(".cfg") == files.end()) {
        lab.run({"map", files.front().string()});
    }
}

}  // namespace strafelab
