#include "level/level.hpp"

#include "base/text.hpp"
#include "level/builder.hpp"
#include "level/zone_entities.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <tuple>
#include <utility>

namespace strafelab {
namespace {

std::string note_on(const std::vector<const MapEntity*>& not_run) {
    if (not_run.empty()) {
        return {};
    }
    std::map<std::string, std::size_t> counts;
    for (const MapEntity* map_entity : not_run) {
        const std::string& name = map_entity->classname;
        const std::size_t prefix = name.find('_');
        ++counts[name.starts_with("func_") || name.starts_with("trigger") ||
                         is_left_out_tool(name) || prefix == std::string::npos
                     ? name
                     : name.substr(0, prefix) + "_*"];
    }
    std::string note = std::to_string(not_run.size()) +
                       (not_run.size() == 1 ? " entity is" : " entities are") + " not run";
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

RenderData take_render_data(MapData& map, const std::vector<Side>& sides) {
    RenderData render_data = std::move(map.render_data);
    const MapEntity& world = map.entities.front();
    render_data.models.clear();
    render_data.wads = world.text("wad");
    render_data.sky = lowered(world.text(world.find("skyname") != nullptr ? "skyname" : "sky"));
    render_data.source = map.source;
    render_data.dialect = map.dialect;
    render_data.is_mesh = map.mesh_scale.has_value();
    for (const Side& side : sides) {
        const Polygon& polygon = side.polygon;
        if (polygon.kind != SurfaceKind::none && polygon.kind < SurfaceKind::clip &&
            polygon.texture < render_data.textures.size()) {
            TextureName& texture = render_data.textures[polygon.texture];
            texture.is_drawn = true;
            texture.is_sky = texture.is_sky || polygon.kind == SurfaceKind::sky;
        }
    }
    return render_data;
}

/// Whether every id in the level refers to something, and each body and its entity agree.
[[maybe_unused]] bool has_valid_ids(const Level& level) {
    const auto is_entity = [&level](EntityId id) { return id < level.entities.size(); };
    for (EntityId id = 0; is_entity(id); ++id) {
        const Entity& entity = level.entities[id];
        const auto is_own = [&](BodyId body) { return body == 0 || level.owners[body] == id; };
        if (!is_own(entity.body) || !is_own(entity.zone) ||
            (entity.master != no_entity && !is_entity(entity.master)) ||
            std::max({entity.target, entity.killtarget, entity.team, entity.pathtarget}) >=
                level.groups.size()) {
            return false;
        }
    }
    return std::all_of(level.groups.begin(), level.groups.end(), [&](const auto& group) {
        return std::all_of(group.begin(), group.end(), is_entity);
    });
}

void freeze_all_but_doors(LevelBuilder& builder) {
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        const Entity& entity = builder.entities()[id];
        const std::string& name = builder.keys_of(id).classname();
        const EntityTraits traits = entity.behaviour->traits(entity);
        const bool is_absent =
            traits.is_trigger || traits.is_ladder || (traits.absent_when_off && entity.starts_off);
        if (entity.body != 0 && !is_absent && name != "func_door" && name != "func_plat") {
            builder.freeze(id);
        }
    }
}

}  // namespace

bool is_left_out_tool(std::string_view classname) {
    return classname == "weapon_bfg" || classname == "weapon_gauss" ||
           classname == "item_battery" || classname.starts_with("item_armor") ||
           classname.starts_with("shooter_");
}

Level build_level(MapData map, Purpose purpose, void (*add_entities)(LevelBuilder&)) {
    assert(!map.entities.empty());
    Level level{.source = map.source,
                .hash = map.hash,
                .old_hashes = map.old_hashes,
                .zones = map.zones,
                .course_hash = hash_with_zones(map.hash, map.zones),
                .format = map.format,
                .dialect = map.dialect,
                .counts = map.counts,
                .only_hulls_clip = map.only_hulls_clip,
                .mesh_scale = map.mesh_scale,
                .files_beside = map.files_beside,
                .game_files = map.game_files,
                .left_out = map.left_out,
                .nodes = map.nodes};
    add_zone_entities(map, purpose == Purpose::draw);
    LevelBuilder builder{map, level, purpose};
    const EntityKeys world =
        builder.map_entities().keys_of(*builder.map_entities().in_play().front());
    level.gravity =
        std::clamp(world.nonzero("gravity", 800.0F), 0.0F, 1e5F) / 800.0F;  // The games' own.
    add_entities(builder);
    if (purpose == Purpose::stand_still) {
        freeze_all_but_doors(builder);
    }
    builder.assemble();

    drop_buried_liquid_sides(level);
    add_spawns(builder);
    if (builder.static_brushes().empty() && !map.mesh_scale) {
        level.warnings.push_back({map.entities.front().line, "the map has no brushes to stand on"});
    }
    warn_of_broken_links(builder);
    add_landmarks(builder);
    level.note = note_on(builder.not_run());
    sort_warnings(level.warnings);
    for (MapWarning& warning : level.warnings) {
        warning = naming_node(level, warning);
    }
    level.render_data = take_render_data(map, level.sides);
    assert(has_valid_ids(level));
    assert(!level.spawns.empty() && level.groups[0].empty());
    return level;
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

MapWarning naming_node(const Level& level, MapWarning warning) {
    if (const auto node = level.nodes.find(warning.line); node != level.nodes.end()) {
        return {0, node->second.title() + ": " + warning.message};
    }
    return warning;
}

std::string located_in(const Level& level, std::size_t line, std::string message) {
    const MapWarning named = naming_node(level, {line, std::move(message)});
    return located(level.source, named.line, named.message);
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
