#include "lab/features/drops.hpp"

#include "base/text.hpp"
#include "lab/console/commands.hpp"
#include "lab/session/map_choice.hpp"
#include "run/zone_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace strafelab {
namespace {

void do_maps(Lab& lab, const Words& /*words*/) {
    if (lab.feature<Drops>().maps().empty()) {
        throw Error("no map has been dropped on the window yet");
    }
    lab.offer_maps(lab.feature<Drops>().maps());
}

/// Whether some map might need it, by its name.
bool may_serve_a_map(const std::filesystem::path& file) {
    constexpr auto endings = std::to_array<std::string_view>(
        {".lit", ".wad", ".lmp", ".pcx", ".wal", ".tga", ".jpg", ".jpeg", ".png", ".webp",
         ".shader", ".bin", ".mtl", ".vmt", ".vtf", ".phy"});
    std::error_code ignored;
    return std::ranges::count(endings, extension_of(file)) > 0 ||
           std::filesystem::is_directory(file, ignored);
}

bool is_readable_archive(const std::filesystem::path& file) {
    Notices ignored;
    return file_type_on_disk(file) == FileType::archive &&
           ignored.attempt_quietly([&file] { std::ignore = maps_in(file); });
}

}  // namespace

std::vector<ConsoleCommand> Drops::commands() {
    return {{"maps", "", "Choose among all the maps that have been dropped.", do_maps}};
}

void Drops::open(std::span<const std::filesystem::path> dropped) {
    if (dropped.empty()) {
        return;
    }
    const std::vector<std::filesystem::path> maps = files_.add(dropped);
    lab.session.set_dropped_files(files_.files());
    const std::shared_ptr<const Level> level_before = lab.session.map().shared_level();

    // The map comes first, because leaving a course ends the course's tuning.
    bool was_used = watch_waiting_run() || open_maps(maps, dropped);
    was_used = run_configs(dropped) || was_used;
    was_used = watch_run(dropped, !maps.empty()) || was_used;
    was_used = was_used || use_zone_file(dropped.front());
    // An archive of textures may hold maps too, and a config or a run needs no drawing.
    const bool may_change_look = std::ranges::any_of(dropped, [](const auto& file) {
        return may_serve_a_map(file) || file_type_on_disk(file) == FileType::archive;
    });
    if (may_change_look && lab.session.map().shared_level() == level_before) {
        was_used = redraw() || was_used;
    }
    if (!was_used) {
        explain_unused(dropped.front());
    }
}

bool Drops::run_configs(std::span<const std::filesystem::path> dropped) {
    // These would be a game's own configs, which are not meant for us.
    const bool came_with_archive =
        std::ranges::count(dropped, FileType::archive, file_type_on_disk) > 0;
    bool has_config = false;
    for (const std::filesystem::path& file : dropped) {
        if (file_type_on_disk(file) != FileType::config) {
            continue;
        }
        has_config = true;
        if (came_with_archive) {
            lab.notices.tell(one_line(file.filename().string()) +
                             " came with an archive, so it was not run. Drop it alone to run it");
        } else {
            execute_statement(lab, {"exec", file.string()});
        }
    }
    return has_config;
}

bool Drops::watch_run(std::span<const std::filesystem::path> dropped, bool has_maps) {
    // A .csv in a folder of maps was not chosen, and may be anything.
    std::vector<std::filesystem::path> files{dropped.begin(), dropped.end()};
    if (!has_maps) {
        std::ranges::move(files_below(dropped.front()), std::back_inserter(files));
    }
    const auto run = std::ranges::find_if(files, [](const std::filesystem::path& file) {
        const FileType type = file_type_on_disk(file);
        return type == FileType::run || type == FileType::demo;
    });
    if (run != files.end()) {
        execute_statement(lab, {"replay", run->string()});
    }
    return run != files.end();
}

bool Drops::use_zone_file(const std::filesystem::path& file) {
    if (extension_of(file) != ".json") {
        return false;
    }
    lab.notices.attempt([&] {
        lab.session.set_zones(
            parse_zones(read_text_file(file, zone_file_limit_mib), file.filename().string()));
        lab.notices.tell("This map now has the zones of " + one_line(file.filename().string()));
    });
    return true;
}

bool Drops::watch_waiting_run() {
    if (!waiting_run_ || !dropped_map_named(waiting_run_->map)) {
        return false;
    }
    const std::filesystem::path file = waiting_run_->file;
    waiting_run_.reset();
    execute_statement(lab, {"replay", file.string()});
    return true;
}

bool Drops::open_maps(const std::vector<std::filesystem::path>& maps,
                      std::span<const std::filesystem::path> dropped) {
    // A single map that comes with archives is the one that is meant, and they hold its textures.
    const auto was_dropped = [dropped](const auto& map) {
        return std::ranges::count(dropped, map) > 0;
    };
    std::optional<std::filesystem::path> map = std::exchange(waiting_mesh_, std::nullopt);
    if (std::ranges::count_if(maps, was_dropped) == 1) {
        map = *std::ranges::find_if(maps, was_dropped);
    } else if (maps.size() == 1) {
        map = maps.front();
    } else if (maps.size() > 1) {
        lab.offer_maps(maps);
        return true;
    }
    if (!map) {
        return false;
    }
    try {
        lab.open_map(map);
    } catch (const Error& error) {
        lab.notices.complain(error.what());
        waiting_mesh_ = is_mesh(file_type_by_name(*map)) ? map : std::nullopt;
    }
    return true;
}

bool Drops::redraw() {
    bool has_changed = false;
    lab.notices.attempt([&] { has_changed = lab.session.redraw_map(); });
    if (has_changed) {
        lab.notices.tell(map_name(lab.session.map().file()) +
                         " is now drawn with what you dropped");
    }
    return has_changed;
}

void Drops::explain_unused(const std::filesystem::path& file) {
    if (may_serve_a_map(file) || is_readable_archive(file)) {
        lab.notices.tell(fmt::format("{} is not a map, and {} does not need it. It is kept for any "
                                     "map that does. Maps are {}",
                                     one_line(file.filename().string()),
                                     map_name(lab.session.map().file()), map_endings));
    } else {
        lab.notices.attempt([&] { lab.open_map(file); });  // Its reader says what is wrong.
    }
}

std::optional<std::filesystem::path>
Drops::dropped_map_named(const std::filesystem::path& map) const {
    const auto with_same = [&](const auto& name_of) {
        return std::ranges::find(maps(), name_of(map), name_of);
    };
    auto found = with_same(
        [](const std::filesystem::path& file) { return lowered(file.filename().string()); });
    if (found == maps().end()) {  // A demo's map may be at hand only as its source, or compressed.
        found = with_same([](const std::filesystem::path& file) {
            return lowered(unpacked_name(file).stem().string());
        });
    }
    return found == maps().end() ? std::nullopt : std::optional{*found};
}

OpenMap Drops::map_for(Run& run) {
    const OpenMap& open = lab.session.map();
    const std::filesystem::path named = run.map.value_or("");
    std::error_code ignored;
    if (!is_built_in_map(run.map) &&
        !std::filesystem::is_regular_file(file_on_disk(named), ignored)) {
        if (open.level().has_hash(run.map_hash)) {
            run.map = open.file();
        } else if (const auto dropped = dropped_map_named(named)) {
            run.map = dropped;
        } else {
            waiting_run_ = {run.source, named};
            throw Error(fmt::format("{} needs the map {}. Drop that on the window to watch it",
                                    one_line(std::filesystem::path{run.source}.filename().string()),
                                    map_name(named)));
        }
    }
    return open.map_of(run);
}

}  // namespace strafelab
