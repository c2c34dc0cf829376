#include "run/levels.hpp"

#include "base/text.hpp"
#include "config/export.hpp"
#include "config/tuning.hpp"
#include "files/archive.hpp"
#include "run/zone_file.hpp"

#include <strafelab/error.hpp>

#include <array>
#include <set>
#include <tuple>
#include <utility>

namespace strafelab {
namespace {

/// Releases 1.0 and 1.1 named the demo level and the school by the hash of a text that has since
/// been edited. Each row has that hash, and the `Level::hash` of the same geometry.
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> renamed_hashes{
    {{"8ac2d737c3feb23c", "d6ad68d4fb112323"}, {"e0995d56f6fcdfd3", "7d29e4efcc5dd91d"}}};

std::string course_file(const std::string& stem) {
    return "maps/courses/" + stem + ".map";
}

/// For each track that a zone file starts and nothing finishes.
void warn_of_missing_ends(Level& level) {
    using Role = CourseMark::Role;
    std::set<int> tracks;
    for (const CourseMark& mark : level.race.marks) {
        if (mark.role == Role::start && mark.is_from_zone_file) {
            tracks.insert(mark.track);
        }
    }
    for (const CourseMark& mark : level.race.marks) {
        if (mark.role == Role::finish || mark.role == Role::exit) {
            tracks.erase(mark.track);
        }
    }
    for (const int track : tracks) {
        level.warnings.push_back(
            {0, "its zone file has a start but no end on track " + std::to_string(track)});
    }
}

}  // namespace

const Files& course_files() {
    constexpr const char* name = "courses.zip";
    static const Files files{
        std::make_shared<Archive>(name, Files::embedded(level_files()).bytes(name, map_limit_mib))};
    return files;
}

std::string built_in_name(std::string_view stem) {
    return "<" + std::string{stem} + ">";
}

std::string map_stem(const std::optional<std::filesystem::path>& map) {
    const std::string stem = lowered(unpacked_name(map.value_or("demo")).stem().string());
    return stem.starts_with('<') && stem.ends_with('>') ? stem.substr(1, stem.size() - 2) : stem;
}

bool is_built_in_map(const std::optional<std::filesystem::path>& map) {
    return !map || map == school_name ||
           (map == built_in_name(map_stem(map)) && course_files().has(course_file(map_stem(map))));
}

std::string map_name(const std::optional<std::filesystem::path>& map) {
    if (!map || map == school_name) {
        return map ? "the school" : "the demo level";
    }
    return is_built_in_map(map) ? "the course " + map_stem(map)
                                : one_line(map->filename().string());
}

bool is_same_map(const std::optional<std::filesystem::path>& map, std::string_view hash,
                 const Level& level) {
    return (!map && hash.empty()) || level.has_hash(hash) ||
           map_stem(map) == map_stem(level.source);
}

MapText read_map_text(const std::optional<std::filesystem::path>& map, std::string_view hash,
                      std::span<const EmbeddedFile> built_in) {
    if (map && !is_built_in_map(map)) {
        return read_map_at(*map);
    }
    for (const auto& [old_hash, new_hash] : renamed_hashes) {
        hash = hash == old_hash ? new_hash : hash;
    }
    const Files files = Files::embedded(built_in);
    const std::string stem = map_stem(map);
    const std::string earlier = stem + "-" + std::string{hash} + ".map";
    const std::string name = files.has(earlier) ? earlier : stem + ".map";
    return {map.value_or("demo.map").string(),
            files.has(name) ? files.text(name, map_limit_mib)
                            : course_files().text(course_file(stem), map_limit_mib)};
}

Level open_level(const MapText& map, Purpose purpose, float mesh_scale,
                 const std::optional<TimerZones>& zones) {
    static_assert(default_mesh_scale == static_cast<float>(usual_mesh_scale));
    TimerZones used;
    std::optional<MapWarning> fault;
    try {
        used = zones ? *zones : zones_beside(map);
    } catch (const Error& error) {
        fault = {0, std::string{"its zone file is not used: "} + error.what()};
    }
    Level level = load_level(map, purpose, tidy(mesh_scale), std::move(used));
    if (fault) {
        level.warnings.push_back(*fault);
    }
    if (!zones) {
        warn_of_missing_ends(level);
    }
    for (const auto& [old_hash, new_hash] : renamed_hashes) {
        if (level.hash == new_hash && !level.has_hash(old_hash)) {
            level.old_hashes.emplace_back(old_hash);
        }
    }
    for (const Sign& sign : level.signs) {
        try {
            std::ignore = with_offer({}, sign);
        } catch (const Error& error) {
            level.warnings.push_back(
                naming_node(level, {sign.line, std::string{"offer: "} + error.what()}));
        }
    }
    return level;
}

}  // namespace strafelab
