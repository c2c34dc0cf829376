// The entities of release 1.0, for the runs that it saved: movers first, and then triggers, in the
// order by which its saved states count them.

#include "collision/clusters.hpp"
#include "collision/free_spot.hpp"
#include "level/classes.hpp"
#include "movement/rules/stance.hpp"

#include <strafelab/movement.hpp>

namespace strafelab {
namespace {

/// How near the player must come to a door.
const glm::vec3 door_reach{60.0F, 60.0F, 8.0F};

/// Whether a player can stand on top of the mover where it is drawn.
bool has_deck(const Box& bounds, const World& world) {
    constexpr float smallest_deck = 40.0F;
    const glm::vec3 middle = centre(bounds);
    const glm::vec3 rider{middle.x, middle.y, bounds.max.z + origin_height + 1.0F};
    return std::min(extent(bounds).x, extent(bounds).y) >= smallest_deck &&
           is_clear(world, rider, player_box({}, false));
}

float within_reason(float length) {
    return std::clamp(length, -1e6F, 1e6F);
}

FirstMover first_door(LevelBuilder& builder, const EntityKeys& keys, const Box& bounds) {
    const bool quake3 = keys.in(Dialect::quake3);
    const glm::vec3 size = extent(bounds);
    const glm::vec3 direction = keys.direction();
    FirstMover door{.away = direction * (glm::dot(glm::abs(direction), size) -
                                         within_reason(keys.nonzero("lip", 8.0F))),
                    .speed = keys.nonzero("speed", quake3 ? 400.0F : 100.0F),
                    .wait = keys.nonzero("wait", quake3 ? 2.0F : 3.0F)};
    door.speed *= keys.in(Dialect::quake2) && builder.map_entities().is_deathmatch() ? 2.0F : 1.0F;

    // Mappers make lifts and bridges out of doors too.
    const bool deck = has_deck(bounds, builder.level().still());
    const Box zone = grown(bounds, door_reach);
    door.is_lift = deck && std::abs(direction.z) > 0.99F;
    door.zone = door.is_lift ? united(zone, moved(zone, door.away)) : zone;
    if (keys.flag(1)) {  // It starts open.
        std::swap(door.rest, door.away);
        const bool is_bridge = deck && size.z < std::min(size.x, size.y);
        if (!door.is_lift && !is_bridge) {
            door.zone.reset();  // It could only shut in the player's way.
        }
    }
    return door;
}

FirstMover first_plat(const EntityKeys& keys, const Box& bounds) {
    FirstMover plat{.rest =
                        -upward * within_reason(keys.nonzero("height", extent(bounds).z - 8.0F)),
                    .speed = keys.nonzero("speed", keys.in(Dialect::quake) ? 150.0F : 200.0F),
                    .is_lift = true};
    // A named one waits at the top for a button; coming near takes the button's place.
    if (keys.in(Dialect::quake) && keys.is_named()) {
        plat.zone = grown(united(bounds, moved(bounds, plat.rest)), door_reach);
        std::swap(plat.rest, plat.away);
    }
    return plat;
}

/// Doors that touch move as one, so each gets the zone of them all.
void share_zones(LevelBuilder& builder, const std::vector<EntityId>& doors) {
    std::vector<Box> bounds;
    bounds.reserve(doors.size());
    for (const EntityId door : doors) {
        bounds.push_back(builder.bounds(builder.entities()[door].body));
    }
    const std::vector<std::size_t> firsts = first_touching(bounds);
    for (std::size_t i = 0; i < doors.size(); ++i) {
        bounds[firsts[i]] = united(bounds[firsts[i]], bounds[i]);
    }
    for (std::size_t i = 0; i < doors.size(); ++i) {
        std::get<FirstMover>(builder.entities()[doors[i]].kind).zone =
            grown(bounds[firsts[i]], door_reach);
    }
}

/// What a door is depends on the room above it, so the still world must be known.
void set_up_movers(LevelBuilder& builder) {
    constexpr unsigned unlinked = 4;
    std::vector<EntityId> linkable;
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        Entity& entity = builder.entities()[id];
        const EntityKeys keys = builder.keys_of(id);
        const Box bounds = builder.bounds(entity.body);
        FirstMover mover = keys.classname() == "func_door" ? first_door(builder, keys, bounds)
                                                           : first_plat(keys, bounds);
        mover.speed = std::abs(mover.speed);
        if (!mover.is_lift && mover.zone && !keys.flag(unlinked)) {
            linkable.push_back(id);
        }
        entity.kind = mover;
        entity.start = on_grid(mover.rest, eighth);
        entity.travel = {glm::min(mover.rest, mover.away), glm::max(mover.rest, mover.away)};
    }
    share_zones(builder, linkable);

    for (const Entity& entity : builder.entities()) {
        Box above = builder.bounds(entity.body);
        above = {above.min + entity.travel.min,
                 above.max + entity.travel.max + FirstMover::hop_room * upward};
        builder.widen(entity.body, united(above, entity.as<FirstMover>()->zone.value_or(above)));
    }
}

bool is_first_trigger(std::string_view name) {
    return name.starts_with("trigger") || name == "misc_teleporter" || name == "func_areaportal";
}

void add_first_solid(LevelBuilder& builder, const EntityKeys& keys, bool is_world) {
    const std::string& name = keys.classname();
    Shape shape = builder.shape(keys, is_world ? Role::world : role_of(name));
    if ((name == "func_door" || name == "func_plat") && !shape.solids.empty()) {
        builder.add_part(keys, FirstMover{});
        builder.give_body(std::move(shape), Accent::mover);
        return;
    }
    if (!is_world && !is_fully_supported(keys.map_entity())) {
        builder.count_as_not_run(keys);
    }
    // A train stands with its lowest corner on its first stop.
    const MapEntity* stop = builder.map_entities().named(keys.text("target")).first;
    if (name == "func_train" && !keys.in(Dialect::quake3) && stop != nullptr &&
        !shape.solids.empty()) {
        shape.move(builder.map_entities().keys_of(*stop).origin() - shape.bounds.min);
    }
    builder.merge(std::move(shape));
}

/// All that such a trigger did was to wake teleporters.
void add_first_relay(LevelBuilder& builder, const EntityKeys& keys) {
    Shape shape = builder.shape(keys, Role::volume);
    if (shape.solids.empty() || !builder.map_entities().named(keys.text("target")).has_teleporter) {
        builder.show(std::move(shape));
        builder.count_as_not_run(keys);
        return;
    }
    builder.add_part(keys, Trigger{.rest = keys.classname() == "trigger_once" ? forever : 0.0F})
        .target = builder.group(keys.text("target"));
    builder.give_trigger_zone(std::move(shape));
}

void add_first_trigger(LevelBuilder& builder, const EntityKeys& keys) {
    const std::string& name = keys.classname();
    if (name == "trigger_teleport" || name == "misc_teleporter") {
        add_teleporter(builder, keys);
    } else if (name == "trigger_push") {
        add_push(builder, keys);
    } else if (name == "trigger_hurt") {
        add_hurt(builder, keys);
    } else if (name == "trigger_multiple" || name == "trigger_once") {
        add_first_relay(builder, keys);
    } else if (name == "trigger_start" || name == "trigger_checkpoint" ||
               name == "trigger_finish") {
        add_course_mark(builder, keys);
    } else {
        add_inert(builder, keys);
    }
}

}  // namespace

void add_first_edition(LevelBuilder& builder) {
    const MapEntities& map_entities = builder.map_entities();
    for (const MapEntity* map_entity : map_entities.in_play()) {
        if (map_entity->classname == "info_sign") {
            add_entity(builder, *map_entity);
        } else if (!is_first_trigger(map_entity->classname) &&
                   map_entity->classname != "func_episodegate") {
            add_first_solid(builder, map_entities.keys_of(*map_entity),
                            map_entity == map_entities.in_play().front());
        }
    }
    builder.assemble();
    set_up_movers(builder);

    for (const MapEntity* map_entity : map_entities.in_play()) {
        if (is_first_trigger(map_entity->classname)) {
            add_first_trigger(builder, map_entities.keys_of(*map_entity));
        }
    }
    for (Entity& entity : builder.entities()) {
        entity.toggles = false;
    }
}

}  // namespace strafelab
