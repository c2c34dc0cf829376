// Keys, pick-ups that fire, and the markers that stand in for monsters.

#include "base/text.hpp"
#include "collision/brush.hpp"
#include "level/classes.hpp"
#include "level/start_scene.hpp"

namespace strafelab {
namespace {

const Box pickup_box{{-16, -16, 0}, {16, 16, 56}};

bool is_key(std::string_view classname) {
    return classname == "item_key1" || classname == "item_key2" || classname.starts_with("key_");
}

/// Quake's boxes of health and ammunition have their origin at a corner.
glm::vec3 middle_of_pickup(const EntityKeys& keys, glm::vec3 origin) {
    constexpr std::array<std::string_view, 6> boxes{"item_health",  "item_shells", "item_spikes",
                                                    "item_rockets", "item_cells",  "item_weapon"};
    const bool is_box =
        keys.in(Dialect::quake) && std::count(boxes.begin(), boxes.end(), keys.classname()) > 0;
    return origin + (is_box ? glm::vec3{16, 16, 0} : zero_vector);
}

glm::vec3 dropped(const EntityKeys& keys, glm::vec3 place, const Collider& scene,
                  const Level& level) {
    const glm::vec3 above = place + 6.0F * upward;
    const Hit floor = scene.sweep({above,
                                   {above.x, above.y, std::min(above.z, level.bounds.min.z)},
                                   {{-15, -15, 0}, {15, 15, 1}}});
    const bool hangs = keys.in(Dialect::quake3) && keys.flag(1);
    return hangs || floor.fraction == 1.0F ? place - 16.0F * upward : floor.end;
}

void drop_pickup(LevelBuilder& builder, EntityId id, const Scene& scene) {
    glm::vec3& place = builder.entities()[id].start;
    place = dropped(builder.keys_of(id), place, scene, builder.level());
    builder.entities()[id].travel = {place, place};
    builder.give_zone(id, {solid_box(moved(pickup_box, place))});
}

/// A marker in a teleporter goes through with it: at once, or when that is used.
void board_teleporters(LevelBuilder& builder, EntityId id) {
    Level& level = builder.level();
    Entity& marker = builder.entities()[id];
    const Box box = moved(MonsterMarker::box, marker.start);
    EntityId first = no_entity;
    level.bodies.for_each_in(Float4{box.min}, Float4{box.max}, [&](BodyId body) {
        if (level.owner_of(body).is<Teleporter>() && overlap(box, level.bodies[body].bounds)) {
            first = std::min(first, level.owners[body]);
        }
    });
    marker.travel = {marker.start, marker.start};
    if (first == no_entity) {
        return;
    }
    auto& teleporter = std::get<Teleporter>(builder.entities()[first].kind);
    const glm::vec3 destination = teleporter.destination.origin;
    marker.travel = united(marker.travel, {destination, destination});
    if (!teleporter.is_dormant) {
        marker.start = destination;
        return;
    }
    teleporter.passengers =
        teleporter.passengers != 0 ? teleporter.passengers : builder.add_group({});
    level.groups[teleporter.passengers].push_back(id);
}

}  // namespace

Box pickup_space(const EntityKeys& keys, glm::vec3 origin, const Collider& scene,
                 const Level& level) {
    return moved(pickup_box, dropped(keys, middle_of_pickup(keys, origin), scene, level));
}

void add_pickup(LevelBuilder& builder, const EntityKeys& keys) {
    const bool key = is_key(keys.classname());
    const bool fires = !keys.text("target").empty() || !keys.text("killtarget").empty() ||
                       !keys.text("message").empty();
    if (!key && !fires) {
        add_static(builder, keys, Role::obstacle);
        builder.count_as_not_run(keys);
        return;
    }
    Entity& entity = builder.add(keys, Trigger{.rest = forever,
                                               .gives = key ? builder.key(keys.classname()) : 0,
                                               .is_pickup = true});
    entity.prop = key ? Prop::key : Prop::pickup;
    entity.start = middle_of_pickup(keys, keys.origin());
}

void add_monster(LevelBuilder& builder, const EntityKeys& keys) {
    // Each name is a relay of its own, so that the marker can fire several.
    std::vector<EntityId> relays;
    for (const std::string_view key :
         {std::string_view{"target"},
          keys.by_game<std::string_view>("", "deathtarget", "", "triggertarget")}) {
        if (!key.empty() && !builder.map_entities().named(keys.text(key)).is_only_path) {
            builder.add_part(keys, Trigger{}).target = builder.group(keys.text(key));
            relays.push_back(builder.last());
        }
    }
    const bool has_key = is_key(lowered(keys.text("item")));
    if (relays.empty() && !has_key) {
        add_static(builder, keys, Role::obstacle);
        builder.count_as_not_run(keys);
        return;
    }
    Entity& entity = builder.add(keys, MonsterMarker{has_key ? builder.key(keys.text("item")) : 0});
    entity.target = builder.add_group(std::move(relays));
    entity.prop = Prop::marker;
    entity.is_shootable = true;
    // Half-Life's monsters have their origin at their feet.
    entity.start = keys.origin() + (keys.in(Dialect::half_life) ? 24.0F : 0.0F) * upward;
}

void place_props(LevelBuilder& builder) {
    SceneCache cache{builder.level().bodies};
    const StartScene scene{builder.level(), cache};
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        Entity& entity = builder.entities()[id];
        if (entity.prop == Prop::marker) {
            board_teleporters(builder, id);
            builder.give_zone(id,
                              {solid_box(grown(entity.travel, glm::vec3{MonsterMarker::sight}))});
        } else if (entity.prop != Prop::none) {
            drop_pickup(builder, id, scene);
        }
    }
}

}  // namespace strafelab
