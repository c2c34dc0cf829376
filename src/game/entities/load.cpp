#include "game/entities/load.hpp"

#include "base/text.hpp"
#include "game/entities/classes.hpp"
#include "level/builder.hpp"

#include <algorithm>

namespace strafelab {
namespace {

const EntityClass* class_of(std::string_view classname) {
    static const auto rows = [] {
        std::vector<std::pair<std::string_view, const EntityClass*>> each;
        for (const EntityClass& row : entity_classes()) {
            for (const std::string_view name : words_of(row.names)) {
                each.emplace_back(name, &row);
            }
        }
        return each;
    }();
    for (const auto& [name, row] : rows) {
        if (name.ends_with('*') ? classname.starts_with(name.substr(0, name.size() - 1))
                                : classname == name) {
            return row;
        }
    }
    return nullptr;
}

/// Whether an entity needs no behaviour: it only stands still in its game, or is only for the
/// compiler.
bool is_fully_supported(const MapEntity& map_entity) {
    const std::string& name = map_entity.classname;
    return role_of(name) != Role::obstacle || is_spawn(map_entity) || name.starts_with("light") ||
           name.starts_with("info_") || name == "func_wall" || name == "func_static" ||
           name == "target_position" || name == "prop_static" || name == "misc_teleporter_dest";
}

/// Whether it is a Source trigger whose flags exclude players.
bool ignores_players(const EntityKeys& keys) {
    const std::string& name = keys.classname();
    return keys.in(Dialect::source) && !keys.flag(1 | 64) &&
           (name == "trigger_multiple" || name == "trigger_once" || name == "trigger_teleport" ||
            name == "trigger_push" || name == "trigger_hurt" || name == "trigger_gravity");
}

void add_entity(LevelBuilder& builder, const MapEntity& map_entity) {
    const EntityKeys keys = builder.map_entities().keys_of(map_entity);
    const EntityClass* row = class_of(map_entity.classname);
    if (&map_entity == builder.map_entities().in_play().front()) {
        add_static(builder, keys, Role::world);
    } else if (ignores_players(keys)) {
        add_inert(builder, keys);
    } else if (keys.in(Dialect::quake3) && is_spawn(map_entity) && !keys.text("target").empty()) {
        add_spawn_point(builder, keys);
    } else if (row == nullptr ||
               (!keys.in(Dialect::source) && row->games == std::vector{Dialect::source})) {
        add_static(builder, keys, role_of(map_entity.classname));
        if (!is_fully_supported(map_entity)) {
            builder.count_as_not_run(keys);
        }
    } else if (row->add != nullptr) {
        const bool is_native =
            row->games.empty() ||
            std::ranges::any_of(row->games, [&keys](Dialect game) { return keys.in(game); });
        row->add(builder,
                 {map_entity, is_native ? keys.game() : row->games.front(), builder.level()});
    }
}

void add_entities(LevelBuilder& builder) {
    for (const MapEntity* map_entity : builder.map_entities().in_play()) {
        add_entity(builder, *map_entity);
    }
    add_timer_zones(builder);
    link_doors(builder);
    link_trains(builder);
    link_masters(builder);
    if (builder.level().dialect == Dialect::source) {
        add_locks(builder);
        link_outputs(builder);
        link_filters(builder);
    }
    add_named_zones(builder);
    builder.assemble();  // The rest trace through the world.
    drop_pickups(builder);
    drop_items(builder);
    place_monsters(builder);
    face_ladders(builder);
    build_course(builder);
}

}  // namespace

void add_sign(LevelBuilder& builder, const EntityKeys& keys) {
    const glm::vec3 angles = keys.angles();
    builder.level().signs.push_back(
        {.line = keys.map_entity().line,
         .origin = keys.origin(),
         .yaw = angles.y,
         .pitch = angles.x,
         .width = std::clamp(keys.nonzero("width", 192.0F), 8.0F, 4096.0F),
         .title = keys.lines("title"),
         .message = keys.lines("message"),
         .cvars = std::string{keys.text("cvars")},
         .offer = std::string{keys.text("offer")}});
}

void add_inert(LevelBuilder& builder, const EntityKeys& keys) {
    builder.show(builder.shape(keys, Role::volume));
    builder.count_as_not_run(keys);
}

Level build_level(MapData map, Purpose purpose) {
    return build_level(std::move(map), purpose, add_entities);
}

}  // namespace strafelab
