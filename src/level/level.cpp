#include "level/level.hpp"

#include "base/text.hpp"
#include "formats/map_reader.hpp"
#include "level/classes.hpp"
#include "level/spawns.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace strafelab {
namespace {

std::string note_on(const std::vector<const Entity*>& idle) {
    if (idle.empty()) {
        return {};
    }
    std::map<std::string, std::size_t> counts;
    for (const Entity* entity : idle) {
        const std::string& name = entity->classname;
        const std::size_t prefix = name.find('_');
        ++counts[name.starts_with("func_") || name.starts_with("trigger") ||
                         prefix == std::string::npos
                     ? name
                     : name.substr(0, prefix) + "_*"];
    }
    std::string note = std::to_string(idle.size()) +
                       (idle.size() == 1 ? " entity is" : " entities are") + " not run";
    const char* separator = ": ";
    for (const auto& [name, count] : counts) {
        note += std::exchange(separator, ", ") + std::to_string(count) + " " +
                (name.empty() ? "without a class" : one_line(name));
    }
    return note;
}

void sort_warnings(std::vector<MapWarning>& warnings) {
    const auto key = [](const MapWarning& warning) {
        return std::tie(warning.line, warning.message);
    };
    std::sort(warnings.begin(), warnings.end(),
              [&key](const auto& a, const auto& b) { return key(a) < key(b); });
    warnings.erase(std::unique(warnings.begin(), warnings.end(),
                               [&key](const auto& a, const auto& b) { return key(a) == key(b); }),
                   warnings.end());
}

Looks take_looks(MapData& map) {
    Looks looks = std::move(map.looks);
    const Entity& world = map.entities.front();
    looks.models.clear();
    looks.wads = world.text("wad");
    looks.sky = lowered(world.text(world.find("skyname") != nullptr ? "skyname" : "sky"));
    return looks;
}

void add_current_edition(Workshop& shop) {
    // The games' own gravity is 800.
    const Keys world = shop.entities().keys_of(*shop.entities().in_play().front());
    shop.level().gravity = std::clamp(world.nonzero("gravity", 800.0F), 0.0F, 1e5F) / 800.0F;

    for (const Entity* entity : shop.entities().in_play()) {
        add_entity(shop, *entity);
    }
    link_doors(shop);
    link_trains(shop);
    link_locks(shop);
    if (world.in(Dialect::source)) {
        link_outputs(shop);
    }
    shop.assemble();
    place_props(shop);
    face_ladders(shop);
}

void freeze_all_but_doors(Workshop& shop) {
    for (MachineId id = 0; id < shop.machines().size(); ++id) {
        const Machine& machine = shop.machines()[id];
        const std::string& name = shop.keys_of(id).classname();
        const bool is_absent = machine.is<Trigger>() || machine.is<LadderSpace>() ||
                               (machine.is<Wall>() && machine.starts_off);
        if (machine.body != 0 && !is_absent && name != "func_door" && name != "func_plat") {
            shop.freeze(id);
        }
    }
}

}  // namespace

Level build_level(MapData map, Purpose purpose, Edition edition) {
    if (edition == Edition::first &&
        (map.dialect == Dialect::half_life || map.dialect == Dialect::source)) {
        map.dialect = Dialect::quake;
    }
    Level level{.source = map.source,
                .hash = map.hash,
                .format = map.format,
                .dialect = map.dialect,
                .edition = edition,
                .counts = map.counts,
                .only_hulls_clip = map.only_hulls_clip,
                .mesh_scale = map.mesh_scale,
                .files_beside = map.files_beside,
                .left_out = map.left_out};
    Workshop shop{map, level};
    (edition == Edition::first ? add_first_edition : add_current_edition)(shop);
    lay_out_race(shop);
    if (purpose == Purpose::stand_still) {
        freeze_all_but_doors(shop);
    }
    shop.assemble();

    level.has_fields =
        std::any_of(level.machines.begin(), level.machines.end(), [](const Machine& machine) {
            return machine.is<Field>() || machine.is<LadderSpace>();
        });
    drop_buried_liquid_sides(level);
    add_spawns(level, shop.entities(), shop.still_brushes());
    if (shop.still_brushes().empty() && !map.mesh_scale) {
        level.warnings.push_back({map.entities.front().line, "the map has no brushes to stand on"});
    }
    if (edition != Edition::first) {
        warn_of_loose_ends(shop);
    }
    add_landmarks(shop);
    level.note = note_on(shop.idle());
    sort_warnings(level.warnings);
    level.looks = take_looks(map);
    return level;
}

Level parse_level(std::string_view text, std::string_view source, Purpose purpose,
                  Edition edition) {
    return build_level(read_map(text, source, purpose == Purpose::draw), purpose, edition);
}

Level load_level(const Files& files, const Files::Name& name, Purpose purpose, Edition edition) {
    return build_level(read_map(files.text(name, map_limit_mib), name.string(),
                                purpose == Purpose::draw, files, name),
                       purpose, edition);
}

std::vector<std::string> notes_of(const Level& level) {
    std::string left_out;
    for (const auto& [what, count] : level.left_out) {
        left_out.append(left_out.empty() ? "Parts of the map are left out: " : ", ")
            .append(what)
            .append(" (" + std::to_string(count) + ")");
    }
    std::vector<std::string> notes{level.note, left_out};
    std::erase(notes, "");
    return notes;
}

std::vector<std::string> warning_lines(const Level& level) {
    std::vector<std::string> lines;
    lines.reserve(level.warnings.size());
    for (const MapWarning& warning : level.warnings) {
        lines.push_back(located(level.source, warning.line, warning.message));
    }
    return lines;
}

}  // namespace strafelab
