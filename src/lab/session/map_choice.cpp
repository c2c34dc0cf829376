#include "lab/session/map_choice.hpp"

#include "base/text.hpp"
#include "collision/brush_set.hpp"
#include "cvars/presets.hpp"
#include "files/archive.hpp"
#include "movement/games/games.hpp"

#include <algorithm>
#include <map>

namespace strafelab {
namespace {

using FileTypes = std::map<std::filesystem::path, FileType>;

std::vector<std::filesystem::path> maps_packed_in(const std::filesystem::path& archive) {
    std::vector<std::filesystem::path> maps;
    for (const std::string& name : Archive{archive}.maps()) {
        maps.push_back(archive / name);
    }
    return maps;
}

Model model_for(const Level& level) {
    switch (level.dialect) {
    case Dialect::quake:
        return Model::quake;
    case Dialect::quake2:
        return Model::quake2;
    case Dialect::quake3:
        return level.format == "ibsp47" ? Model::quakelive : Model::quake3;
    case Dialect::half_life:
        return Model::halflife;
    case Dialect::source:
        break;
    }
    return Model::source;
}

}  // namespace

std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    constexpr int deepest = 3;
    int entries_left = 100000;
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry{
             folder, fs::directory_options::skip_permission_denied, error};
         !error && entry != fs::recursive_directory_iterator{} && entries_left-- > 0;
         entry.increment(error)) {
        if (entry.depth() == deepest) {
            entry.disable_recursion_pending();
        }
        if (std::error_code ignored; entry->is_regular_file(ignored)) {
            files.push_back(entry->path());
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

std::vector<std::filesystem::path> maps_in(const std::filesystem::path& place) {
    std::error_code ignored;
    return std::filesystem::is_directory(place, ignored) ? maps_among({&place, 1})
                                                         : maps_packed_in(place);
}

std::vector<std::filesystem::path> maps_among(std::span<const std::filesystem::path> files) {
    FileTypes all;
    for (const std::filesystem::path& file : files) {
        for (const std::filesystem::path& inner : files_below(file)) {
            all.emplace(inner, file_type_by_name(inner));
        }
        if (std::error_code ignored; !std::filesystem::is_directory(file, ignored)) {
            const FileType type = file_type_on_disk(file);
            // A damaged or compressed map goes by its name, and its reader says what is wrong.
            all[file] = type == FileType::unknown || type == FileType::bzip2
                            ? file_type_by_name(file)
                            : type;
        }
    }
    std::vector<std::filesystem::path> maps;
    std::vector<std::filesystem::path> meshes;
    for (const auto& [file, type] : all) {
        const std::filesystem::path compiled =
            std::filesystem::path{file}.replace_extension(".bsp");
        if (type == FileType::compiled_map ||
            ((type == FileType::map_source || type == FileType::vmf) &&
             (compiled == file || !all.contains(compiled)))) {
            maps.push_back(file);
        } else if (is_mesh(type)) {
            meshes.push_back(file);
        }
    }
    for (const auto& [file, type] : all) {
        try {
            for (const auto& map :
                 type == FileType::archive ? maps_packed_in(file) : decltype(maps){}) {
                (is_mesh(file_type_by_name(map)) ? meshes : maps).push_back(map);
            }
        } catch (const Error&) {
            continue;
        }
    }
    return maps.empty() ? meshes : maps;  // Beside a game's maps, meshes are its models.
}

std::vector<std::string_view> presets_for(const Level& level) {
    // Both Counter-Strikes have each kind of map, and their players jump to different heights.
    struct ServerMap {
        std::string_view prefix;
        std::string_view preset;
        Dialect other_game;
        std::string_view other_preset;  ///< Offered second, on a map of `other_game`.
    };
    constexpr auto server_maps =
        std::to_array<ServerMap>({{"surf_", "source-surf", Dialect::half_life, "kz"},
                                  {"bhop_", "source-bhop", Dialect::half_life, "kz"},
                                  {"kz_", "kz", Dialect::source, "css"}});
    const std::string name = lowered(std::filesystem::path{level.source}.filename().string());
    for (const ServerMap& kind : server_maps) {
        if (name.starts_with(kind.prefix)) {
            return level.dialect == kind.other_game ? std::vector{kind.preset, kind.other_preset}
                                                    : std::vector{kind.preset};
        }
    }
    if (std::ranges::count(level.entities, "target_starttimer", &Entity::classname) > 0) {
        return {"cpm", "quake3"};
    }
    if (!level.signs.empty() || level.mesh_scale) {
        return {};
    }
    return {row_of(model_for(level)).name};
}

std::string_view preset_to_offer(const Level& level, std::string_view playing) {
    const std::vector<std::string_view> presets = presets_for(level);
    const auto current = std::ranges::find(presets, playing);
    if (current != presets.end()) {
        return presets.size() > 1
                   ? presets[static_cast<std::size_t>(current - presets.begin() + 1) %
                             presets.size()]
                   : "";
    }
    if (presets.size() != 1 || presets[0] != row_of(model_for(level)).name) {
        return presets.empty() ? "" : presets[0];
    }
    // Each game has a preset of its own name. The presets of one engine are in one group, and trace
    // with one margin.
    const GameRow& game = row_of(model_for(level));
    const auto group_of = [](std::string_view name) {
        const auto found = std::ranges::find(built_in_presets(), name, &PresetInfo::name);
        return found == built_in_presets().end() ? std::string_view{} : found->group;
    };
    const bool is_same_engine =
        group_of(playing) == group_of(game.name) && margin_of(preset(playing).model) == game.margin;
    return is_same_engine ? std::string_view{} : game.name;
}

std::string hull_note(const Level& level, const Tuning& tuning) {
    const detail::BrushSet& world = detail::BrushSet::of(level.still());
    const GameRow& game = row_of(tuning.settings.model);
    const Margin margin = game.margin;
    const auto is_hull = [&](bool crouched) {
        return world.hull_for(player_box(tuning.settings, crouched), margin).has_value();
    };
    if (world.hulls().empty() || (is_hull(false) && is_hull(game.has(rule::crouching)))) {
        return {};
    }
    const std::string box = is_hull(false) ? "the crouching box" : "the box";
    const std::string cause =
        world.traces_hulls(margin)
            ? box + " is not one of this map's hulls"
            : "the " + tuning.preset + " preset does not trace this map's hulls";
    return cause + ", so brushes are swept: seams and corners may differ from the game" +
           (level.only_hulls_clip ? ", and clip brushes are lost, so closed places can be reached"
                                  : "");
}

}  // namespace strafelab
