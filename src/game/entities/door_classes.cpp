// Doors, buttons and plats from the keys of each game, and the teams that doors move in.

#include "collision/brush.hpp"
#include "collision/grid.hpp"
#include "game/entities/door.hpp"

#include <algorithm>
#include <set>

namespace strafelab {
namespace {

constexpr unsigned starts_open = 1;
constexpr unsigned door_toggles = 32;

/// No mover goes farther than across the world.
float within_world(float length) {
    return std::clamp(length, -2.0F * float{world_limit}, 2.0F * float{world_limit});
}

glm::vec3 travel_of(const EntityKeys& keys, const Box& bounds, float usual_lip) {
    const glm::vec3 direction = keys.direction();
    return direction * (size_along(direction, bounds) - length_key(keys, "lip", usual_lip) +
                        keys.by_game(0.0F, 2.0F, 2.0F, 0.0F));
}

/// The open place of one that turns.
glm::vec3 turn_of(const EntityKeys& keys) {
    const float degrees = std::clamp(keys.nonzero("distance", 90.0F), -36000.0F, 36000.0F);
    return {keys.flag(2) ? -degrees : degrees, 0.0F, 0.0F};
}

bool has_health(const EntityKeys& keys) {
    return keys.number("health", 0.0F) > 0.0F;
}

Entity& add_two_way(LevelBuilder& builder, const EntityKeys& keys, const Door& door) {
    Entity& entity = builder.add(keys, door);
    entity.start = door.shut;
    entity.travel = {glm::min(door.shut, door.open), glm::max(door.shut, door.open)};
    return entity;
}

Role role_of_door(const EntityKeys& keys) {
    const float skin = keys.in(Dialect::half_life) ? keys.number("skin", 0.0F) : 0.0F;
    if (keys.classname() == "func_water" || (skin <= -3.0F && skin >= -5.0F)) {
        return Role::liquid;
    }
    return skin != 0.0F || (keys.in(Dialect::half_life) && keys.flag(8)) ? Role::scenery
                                                                         : Role::obstacle;
}

Door door_of(LevelBuilder& builder, const EntityKeys& keys, const Box& bounds) {
    using Fires = Door::Fires;
    const bool turns = keys.classname() == "func_door_rotating";
    const bool is_water = keys.classname() == "func_water" && keys.in(Dialect::quake2);
    Door door;
    door.speed =
        std::abs(keys.speed(is_water ? 25.0F : keys.by_game(100.0F, 100.0F, 400.0F, 100.0F)));
    door.wait = wait_of(keys, is_water ? forever : keys.by_game(3.0F, 3.0F, 2.0F, 0.0F));
    door.fires = keys.by_game(Fires::on_setting_off, Fires::on_setting_off, Fires::when_open,
                              Fires::at_both_ends);
    door.opens_on_touch = keys.in(Dialect::source)
                              ? keys.flag(256 | 1024)
                              : keys.in(Dialect::half_life) && !keys.is_named();
    door.restarts_wait = !keys.in(Dialect::half_life);
    door.swings_away =
        turns && keys.in(Dialect::half_life) && !keys.flag(16 | 64 | 128 | starts_open);
    if (turns) {
        door.open = turn_of(keys);
    } else {
        door.open = travel_of(keys, bounds, is_water ? 0.0F : keys.by_game(8.0F, 8.0F, 8.0F, 0.0F));
        door.speed *=
            keys.in(Dialect::quake2) && builder.map_entities().is_deathmatch() && !is_water ? 2.0F
                                                                                            : 1.0F;
    }
    if (keys.flag(starts_open)) {
        std::swap(door.shut, door.open);
    }
    door.turns_back = door.wait != forever && !keys.flag(keys.by_game(0U, 4U, 4U, 0U));
    return door;
}

/// How near the player must come to a plain door.
Box door_zone(const EntityKeys& keys, const Box& bounds) {
    glm::vec3 reach{60.0F, 60.0F, keys.in(Dialect::quake) ? 8.0F : 0.0F};
    if (keys.in(Dialect::quake3)) {
        const glm::vec3 size = extent(bounds);
        reach = zero_vector;
        reach[size.x <= std::min(size.y, size.z) ? 0 : (size.y <= size.z ? 1 : 2)] = 120.0F;
    }
    return grown(bounds, reach);
}

Door& door_at(LevelBuilder& builder, EntityId id) {
    return builder.entities()[id].as<Door>();
}

/// Doors that move as one share their names, their health, their key and their zone.
void join(LevelBuilder& builder, const std::vector<EntityId>& team) {
    const EntityKeys leader = builder.keys_of(team.front());
    std::set<std::string> names;
    Box bounds = no_box();
    bool shootable = false;
    KeySet key = 0;
    std::string hint;
    float shortest = std::numeric_limits<float>::max();
    for (const EntityId id : team) {
        const Entity& entity = builder.entities()[id];
        Door& door = door_at(builder, id);
        const EntityKeys keys = builder.keys_of(id);
        door.ignores_use =
            keys.is_named() &&
            !names.insert(builder.map_entities().spelling(keys.text("targetname"))).second;
        bounds = united(bounds, builder.bounds(entity.body));
        shootable = shootable || entity.is_shootable;
        key |= entity.needs_keys;
        hint = hint.empty() ? entity.hint : hint;
        shortest = std::min(shortest, glm::distance(door.shut, door.open));
    }

    const GroupId group = team.size() > 1 ? builder.add_group(team) : 0;
    const float seconds = shortest / door_at(builder, team.front()).speed;
    for (const EntityId id : team) {
        Door& door = door_at(builder, id);
        builder.entities()[id].team = group;
        builder.entities()[id].needs_keys = key;
        door.wait = key != 0 ? forever : door.wait;
        door.turns_back = door.turns_back && key == 0;
        if (group != 0 && leader.in(Dialect::quake2) && seconds > 1e-3F) {
            door.speed = glm::distance(door.shut, door.open) / seconds;
        }
        builder.entities()[id].toggles = builder.entities()[id].toggles && key == 0;
        builder.entities()[id].is_shootable = shootable;
        builder.entities()[id].hint = hint;
    }
    if (names.empty() && !shootable && key == 0 && !leader.in(Dialect::half_life) &&
        leader.classname() != "func_water") {
        builder.give_zone(team.front(), {solid_box(door_zone(leader, bounds))});
    }
}

}  // namespace

float size_along(glm::vec3 direction, const Box& bounds) {
    return glm::dot(glm::abs(direction), extent(bounds));
}

/// In Quake III, a `lip` or a `height` of 0 means 0, and not the default.
float length_key(const EntityKeys& keys, std::string_view key, float fallback) {
    return within_world(keys.in(Dialect::quake3) ? keys.number(key, fallback)
                                                 : keys.nonzero(key, fallback));
}

float wait_of(const EntityKeys& keys, float usual) {
    const float wait = keys.nonzero("wait", usual);
    return wait >= 0.0F ? wait : (keys.in(Dialect::quake3) ? 0.0F : forever);
}

void take_message_as_hint(Entity& door, const EntityKeys& keys) {
    door.hint = keys.in(Dialect::half_life) ? "" : door.message;
    door.message.clear();
}

void add_door(LevelBuilder& builder, const EntityKeys& keys) {
    const bool is_water = keys.classname() == "func_water";
    if (is_water && !keys.is_named() && !keys.flag(starts_open)) {
        add_static(builder, keys, Role::liquid);
        return;
    }
    Shape shape = builder.shape(keys, role_of_door(keys));
    if (is_empty(shape.bounds)) {
        builder.count_as_not_run(keys);
        return;
    }
    const Door door = door_of(builder, keys, shape.bounds);
    Entity& entity = add_two_way(builder, keys, door);
    if (keys.in(Dialect::quake)) {
        entity.needs_keys = keys.flag(16) ? builder.key("item_key1") : 0;
        entity.needs_keys |= keys.flag(8) ? builder.key("item_key2") : 0;
    }
    entity.toggles = (keys.flag(door_toggles) && !keys.in(Dialect::quake3)) ||
                     (is_water && keys.in(Dialect::quake2) && door.wait == forever);
    entity.is_shootable =
        keys.in(Dialect::half_life) ? door.opens_on_touch && keys.flag(256) : has_health(keys);
    take_message_as_hint(entity, keys);
    if (keys.in(Dialect::source) && keys.text("spawnpos") == "1") {
        entity.starts_off = true;
        entity.start = door.open;
    }

    const bool turns = keys.classname() == "func_door_rotating";
    if (turns) {
        entity.motion.kind = Motion::Kind::turns;
        entity.travel = {};
    }
    builder.give_body(std::move(shape),
                      entity.is_shootable && !door.opens_on_touch ? Accent::shootable
                                                                  : Accent::mover,
                      turns ? builder.hinge(keys, 64, 128) : Hinge{});
}

void add_button(LevelBuilder& builder, const EntityKeys& keys) {
    const bool turns = keys.classname() == "func_rot_button";
    const bool is_solid = !turns || !keys.flag(1);
    Shape shape = builder.shape(keys, is_solid ? Role::obstacle : Role::scenery);
    if (is_empty(shape.bounds)) {
        builder.count_as_not_run(keys);
        return;
    }
    const bool half_life = keys.in(Dialect::half_life);
    const bool toggles = half_life && keys.flag(door_toggles);
    Door button;
    button.role = Door::Role::button;
    button.open = half_life && keys.flag(1) ? zero_vector : travel_of(keys, shape.bounds, 4.0F);
    button.open = turns ? turn_of(keys) : button.open;
    button.speed = std::abs(keys.speed(40.0F));
    button.wait = wait_of(keys, keys.in(Dialect::quake2) ? 3.0F : 1.0F);
    button.fires = toggles ? Door::Fires::at_both_ends : Door::Fires::when_open;
    button.opens_on_touch = !has_health(keys) && !(keys.in(Dialect::quake2) && keys.is_named());
    Entity& entity = add_two_way(builder, keys, button);
    entity.toggles = toggles;
    // A shot stands in for Half-Life's use key, as a touch does.
    entity.is_shootable = has_health(keys) || (half_life && !keys.flag(256));
    if (turns) {
        entity.motion.kind = Motion::Kind::turns;
        entity.travel = {};
    }
    const Box bounds = shape.bounds;
    builder.give_body(std::move(shape), has_health(keys) ? Accent::shootable : Accent::button,
                      turns ? builder.hinge(keys, 64, 128) : Hinge{});
    if (!is_solid) {
        builder.give_zone(builder.last(), {solid_box(grown(bounds, glm::vec3{2.0F}))});
    }
}

void add_plat(LevelBuilder& builder, const EntityKeys& keys) {
    Shape shape = builder.shape(keys, Role::obstacle);
    const Box bounds = shape.bounds;
    if (is_empty(bounds)) {
        builder.count_as_not_run(keys);
        return;
    }
    const bool quake3 = keys.in(Dialect::quake3);
    const float height =
        length_key(keys, "height", extent(bounds).z - length_key(keys, "lip", 8.0F));
    Door plat;
    plat.role = Door::Role::plat;
    plat.shut = -height * upward;
    plat.speed = std::abs(keys.speed(keys.by_game(150.0F, 200.0F, 200.0F, 150.0F)));
    plat.wait = quake3 ? 1.0F : 3.0F;
    plat.turns_back = true;
    Entity& entity = add_two_way(builder, keys, plat);
    entity.toggles = keys.in(Dialect::half_life) && keys.flag(1);
    entity.starts_off = keys.is_named() && !quake3;
    entity.start = entity.starts_off ? zero_vector : entity.start;
    builder.give_body(std::move(shape), Accent::mover);

    if (!entity.toggles && !(quake3 && keys.is_named())) {
        const glm::vec3 half = glm::max(0.5F * extent(bounds) - (quake3 ? 33.0F : 25.0F), 0.5F);
        const float bottom = bounds.max.z - height;
        Box zone = grown({centre(bounds), centre(bounds)}, half);
        zone.min.z = bottom;
        zone.max.z = (keys.flag(1) && !quake3 ? bottom : std::max(bottom, bounds.max.z)) + 8.0F;
        builder.give_zone(builder.last(), {solid_box(zone)});
    }
}

void link_doors(LevelBuilder& builder) {
    constexpr unsigned unlinked = 4;
    std::map<EntityId, std::vector<EntityId>> teams;
    std::map<std::string, EntityId> leaders;
    std::vector<EntityId> by_touch;
    std::vector<Box> boxes;
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        const Entity& entity = builder.entities()[id];
        const EntityKeys keys = builder.keys_of(id);
        if (!entity.is<Door>() || entity.as<Door>().role != Door::Role::door) {
            continue;
        }
        if (keys.in(Dialect::quake) && !keys.flag(unlinked)) {
            by_touch.push_back(id);
            // In a mesh file, rounding may leave a gap between doors that were built to touch.
            const float slack = builder.level().mesh_scale ? 1.0F / 128.0F : 0.0F;
            boxes.push_back(grown(builder.bounds(entity.body), glm::vec3{slack}));
        } else if (!keys.text("team").empty() &&
                   (keys.in(Dialect::quake2) || keys.in(Dialect::quake3))) {
            teams[leaders.try_emplace(std::string{keys.text("team")}, id).first->second].push_back(
                id);
        } else {
            teams[id] = {id};
        }
    }
    const std::vector<std::size_t> firsts = first_touching(boxes);
    for (std::size_t i = 0; i < by_touch.size(); ++i) {
        teams[by_touch[firsts[i]]].push_back(by_touch[i]);
    }
    for (const auto& [leader, team] : teams) {
        join(builder, team);
    }
}

}  // namespace strafelab
