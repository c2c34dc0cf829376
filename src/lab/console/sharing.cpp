#include "lab/console/sharing.hpp"

#include "base/text.hpp"
#include "config/link.hpp"
#include "files/file_type.hpp"
#include "lab/console/commands.hpp"
#include "lab/lab.hpp"
#include "lab/session/map_choice.hpp"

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
    const std::vector<Spot>& spawns = lab.session.map().level().spawns;
    const auto distance = [&lab](const Spot& spot) {
        return glm::distance(spot.origin, lab.session.game().player().origin);
    };
    return static_cast<int>(std::ranges::min_element(spawns, {}, distance) - spawns.begin()) + 1;
}

bool is_archive(const std::filesystem::path& file) {
    return file_type_on_disk(file) == FileType::archive;
}

/// A page is handed a dropped folder file by file, and a game's own configs are not meant for us.
bool is_a_games_folder(const Lab& lab, std::span<const std::filesystem::path> files) {
    return lab.host.pick_files && std::ranges::any_of(files, [files](const auto& file) {
               return is_archive(file) || file.parent_path() != files.front().parent_path();
           });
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

void follow_link(Lab& lab, std::string_view address) {
    constexpr std::size_t most_problems = 8;
    std::vector<std::string> problems;
    const Link link = read_link(address, problems);
    if (link.tuning || link.fov) {
        lab.borrow(link.tuning, link.fov);
    }
    if (link.tuning) {
        lab.notices.tell("The link's cvars are now set B. Set A is as you left it.");
    }
    if (link.station) {
        lab.notices.attempt([&] { go_to_station(lab, *link.station); });
    }
    problems.resize(std::min(problems.size(), most_problems));
    lab.notices.complain(problems);
}

void open_dropped(Lab& lab, std::span<const std::filesystem::path> files) {
    const std::vector<std::filesystem::path> maps = maps_among(files);
    const bool runs_configs = !is_a_games_folder(lab, files);
    std::vector<Words> commands;
    for (const std::filesystem::path& file : files) {
        if (file_type_on_disk(file) == FileType::config && runs_configs) {
            commands.push_back({"exec", file.string()});
        }
    }
    if (maps.size() == 1) {
        commands.push_back({"map", maps.front().string()});
    } else if (maps.size() > 1) {
        lab.offer_maps(maps);
    }
    if (const auto run = std::ranges::find(files, FileType::run, file_type_on_disk);
        run != files.end()) {
        lab.panes.map_list.clear();  // The run names its own.
        commands.push_back({"replay", run->string()});
    }
    if (!files.empty() && maps.empty() && commands.empty()) {
        const auto archive = std::ranges::find_if(files, is_archive);
        commands.push_back({"map", (archive != files.end() ? *archive : files.front()).string()});
    }
    for (const Words& command : commands) {
        execute_statement(lab, command);
    }
}

}  // namespace strafelab
