// There is no combat. A marker stands in for each monster whose death something waits for.

#include "base/text.hpp"
#include "collision/brush.hpp"
#include "game/entities/classes.hpp"

namespace strafelab {
namespace {

/// It dies when it is shot, or when the player comes near and can see it.
struct MonsterMarker final : Behaviour {
    static constexpr float sight = 128.0F;

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.is_trigger = true};
    }

    void touch(const EntityRef& self, const Command& /*command*/) const override {
        const glm::vec3 origin = self.context.player.origin;
        if (glm::distance(origin, self.state.from) <= sight &&
            self.context.scene.sweep({origin, self.state.from, {}, Blockers::solid}).fraction ==
                1.0F) {
            shot(self);
        }
    }

    void shot(const EntityRef& self) const override {
        self.remove_from_game();
        give_keys(self);
        self.fire();
    }
};

/// A marker in a teleporter goes through with it: at once, or when that is used.
void board_teleporters(LevelBuilder& builder, EntityId id) {
    Level& level = builder.level();
    Entity& marker = builder.entities()[id];
    const Box box = moved(marker_box, marker.start);
    EntityId first = no_entity;
    level.bodies.for_each_in(Float4{box.min}, Float4{box.max}, [&](BodyId body) {
        if (level.owner_of(body).teleport && overlap(box, level.bodies[body].bounds)) {
            first = std::min(first, level.owners[body]);
        }
    });
    marker.travel = {marker.start, marker.start};
    if (first == no_entity) {
        return;
    }
    Teleport& teleporter = *builder.entities()[first].teleport;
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

void add_monster(LevelBuilder& builder, const EntityKeys& keys) {
    // Each name is a relay of its own, so that the marker can fire several.
    std::vector<EntityId> relays;
    for (const std::string_view key :
         {std::string_view{"target"},
          keys.by_game<std::string_view>("", "deathtarget", "", "triggertarget")}) {
        if (!key.empty() && !builder.map_entities().named(keys.text(key)).is_only_path) {
            add_relay_part(builder, keys).target = builder.group(keys.text(key));
            relays.push_back(builder.last());
        }
    }
    const bool has_key = is_key_class(lowered(keys.text("item")));
    if (relays.empty() && !has_key) {
        add_static(builder, keys, Role::obstacle);
        builder.count_as_not_run(keys);
        return;
    }
    Entity& entity = builder.add(keys, MonsterMarker{});
    entity.gives_keys = has_key ? builder.key(keys.text("item")) : 0;
    entity.target = builder.add_group(std::move(relays));
    entity.prop = Prop::marker;
    entity.is_shootable = true;
    // Half-Life's monsters have their origin at their feet.
    entity.start = keys.origin() + (keys.in(Dialect::half_life) ? 24.0F : 0.0F) * upward;
}

void place_monsters(LevelBuilder& builder) {
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        if (const Entity& entity = builder.entities()[id]; entity.is<MonsterMarker>()) {
            board_teleporters(builder, id);
            builder.give_zone(id,
                              {solid_box(grown(entity.travel, glm::vec3{MonsterMarker::sight}))});
        }
    }
}

}  // namespace strafelab
