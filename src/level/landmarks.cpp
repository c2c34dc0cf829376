#include "base/text.hpp"
#include "level/builder.hpp"
#include "level/start_scene.hpp"

#include <algorithm>

namespace strafelab {
namespace {

bool is_item(std::string_view classname) {
    return classname.starts_with("item_") || classname.starts_with("weapon_") ||
           classname.starts_with("ammo_") || classname.starts_with("key_") ||
           classname.starts_with("holdable_");
}

bool is_ammunition(std::string_view classname) {
    constexpr std::array<std::string_view, 5> in_quake{"item_shells", "item_spikes", "item_rockets",
                                                       "item_cells", "item_weapon"};
    return classname.starts_with("ammo_") || classname.starts_with("item_ammo_") ||
           std::ranges::count(in_quake, classname) > 0;
}

Landmark::Kind kind_of(const MapEntity& map_entity, const Entity* entity) {
    if (entity != nullptr && entity->traits.is_button) {
        return Landmark::Kind::button;
    }
    if (entity != nullptr && entity->traits.is_exit) {
        return Landmark::Kind::exit;
    }
    if (is_spawn(map_entity)) {
        return Landmark::Kind::spawn;
    }
    if (!is_item(map_entity.classname) || map_entity.model) {
        return Landmark::Kind::other;
    }
    if (entity != nullptr && entity->gives_keys != 0) {
        return Landmark::Kind::key;
    }
    return is_ammunition(map_entity.classname) ? Landmark::Kind::ammunition : Landmark::Kind::item;
}

/// Quake's boxes of health and ammunition have their origin at a corner.
glm::vec3 middle_of_pickup(const EntityKeys& keys, glm::vec3 origin) {
    constexpr std::array<std::string_view, 6> boxes{"item_health",  "item_shells", "item_spikes",
                                                    "item_rockets", "item_cells",  "item_weapon"};
    const bool is_box =
        keys.in(Dialect::quake) && std::count(boxes.begin(), boxes.end(), keys.classname()) > 0;
    return origin + (is_box ? glm::vec3{16, 16, 0} : zero_vector);
}

}  // namespace

glm::vec3 pickup_place(const EntityKeys& keys, glm::vec3 origin, const Collider& scene,
                       const Level& level) {
    const glm::vec3 place = middle_of_pickup(keys, origin);
    const glm::vec3 above = place + 6.0F * upward;
    const Hit floor = scene.sweep({above,
                                   {above.x, above.y, std::min(above.z, level.bounds.min.z)},
                                   {{-15, -15, 0}, {15, 15, 1}}});
    const bool hangs = keys.in(Dialect::quake3) && keys.flag(1);
    return hangs || floor.fraction == 1.0F ? place - 16.0F * upward : floor.end;
}

void add_landmarks(LevelBuilder& builder) {
    Level& level = builder.level();
    SceneCache cache{level.bodies};
    const StartScene scene{level, cache};
    for (const MapEntity* map_entity : std::span{builder.map_entities().in_play()}.subspan(1)) {
        const EntityKeys keys = builder.map_entities().keys_of(*map_entity);
        const EntityId id = builder.entity_of(map_entity);
        const Entity* entity = id != no_entity ? &level.entities[id] : nullptr;
        const std::optional<glm::vec3> origin = parse_triple(keys.text("origin"), 1e6F);
        Landmark mark{kind_of(*map_entity, entity), map_entity->classname,
                      std::string{keys.text("targetname")}, map_entity->line,
                      origin.value_or(zero_vector)};
        if (const Box built = builder.model_bounds(*map_entity); !is_empty(built)) {
            const BodyId body = entity == nullptr ? 0 : entity->body;
            const Box box = body == 0 ? built
                                      : posed(builder.bounds(body), level.bodies[body].hinge,
                                              entity->pose_at(entity->start));
            mark.origin = centre(box);
            mark.touch = grown(box, glm::vec3{1.0F});
            if (entity != nullptr && (body != 0 || entity->zone != 0) && box.min == built.min) {
                mark.shape = level.bodies[body != 0 ? body : entity->zone].shape;
            }
        } else if (!origin && mark.kind != Landmark::Kind::exit) {
            continue;
        } else if (is_item(mark.classname)) {
            mark.touch = moved(pickup_box, pickup_place(keys, mark.origin, scene, level));
        }
        if (mark.kind == Landmark::Kind::button || mark.kind == Landmark::Kind::exit) {
            mark.touch.reset();
            mark.shape.reset();
            mark.entity = id;
        }
        if (mark.kind == Landmark::Kind::button && entity != nullptr && !entity->is_shootable) {
            // Another entity may trigger the button from afar, so the player must be near it too.
            mark.touch = grown(level.bodies[entity->body].range, glm::vec3{7.0F});
        }
        if (const auto node = level.nodes.find(mark.line); node != level.nodes.end()) {
            mark.node = node->second;
        }
        level.landmarks.push_back(std::move(mark));
    }
}

}  // namespace strafelab
