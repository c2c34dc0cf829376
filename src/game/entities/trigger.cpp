// Triggers, relays and pick-ups: what fires when it is touched, used or shot.

#include "base/text.hpp"
#include "collision/brush.hpp"
#include "game/entities/classes.hpp"
#include "level/start_scene.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// Its `count` is 1 once it has fired, and its `since` is when it last did.
struct Trigger final : Behaviour {
    explicit Trigger(float seconds = 0.0F) : wait(seconds) {}

    float wait;              ///< Seconds before it can fire again, or `forever`.
    glm::vec3 facing{0.0F};  ///< A touch counts only within 90 degrees of this.
    bool is_pickup = false;  ///< Only a touch fires it.

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.is_trigger = true, .fires_once = wait == forever};
    }

    void connect_outputs(Entity& entity, const AddOutputs& add) override {
        entity.target = add("ontrigger");
    }

    void use(const EntityRef& self, const Use& /*use*/) const override {
        if (!std::exchange(self.state.off, false) && !is_pickup) {
            activate(self);
        }
    }

    bool input(const EntityRef& self, const Use& use) const override {
        if (use.input == InputKind::trigger && !self.state.off) {
            self.use({use.by});
        }
        return use.input == InputKind::trigger;
    }

    void touch(const EntityRef& self, const Command& command) const override {
        if (facing == zero_vector || glm::dot(yaw_axes(command.yaw).forward, facing) >= 0.0F) {
            activate(self);
        }
    }

    void shot(const EntityRef& self) const override { activate(self); }

    [[nodiscard]] bool is_waiting(const EntityState& state, double now) const override {
        return state.count > 0 && now <= state.since + double{wait};
    }

    void activate(const EntityRef& self) const {
        const bool must_wait =
            self.state.count > 0 && self.now() + on_time < self.state.since + double{wait};
        if (must_wait || self.state.off || self.is_locked() || !take_keys(self)) {
            return;
        }
        if (wait == forever) {
            self.remove_from_game();
        } else if (wait > 0.0F) {
            self.state.count = 1;
            self.state.since = self.now();
        }
        give_keys(self);
        self.fire();
    }
};

}  // namespace

void add_trigger(LevelBuilder& builder, const EntityKeys& keys) {
    const bool once = keys.classname() != "trigger_multiple";
    const bool is_defrag =
        keys.in(Dialect::quake3) && builder.map_entities().has_class("target_starttimer");
    const float wait = keys.nonzero("wait", keys.in(Dialect::quake3) ? 0.5F : 0.2F);
    const bool has_facing =
        (keys.in(Dialect::quake) || keys.in(Dialect::quake2)) && keys.angles() != zero_vector;

    Trigger trigger{once || (wait < 0.0F && !is_defrag) ? forever : std::max(wait, 0.0F)};
    trigger.facing = has_facing ? keys.direction() : zero_vector;
    Entity& entity = builder.add(keys, trigger);
    entity.starts_off = keys.in(Dialect::quake2) && keys.flag(once ? 4 | 1 : 4);
    entity.is_shootable = keys.in(Dialect::quake) && keys.number("health", 0.0F) > 0.0F;
    if (keys.classname() == "trigger_onlyregistered") {
        entity.message.clear();
    } else if (keys.classname() == "trigger_secret" && entity.message.empty()) {
        entity.message = "A secret!";
    }

    Shape shape = builder.shape(keys, Role::volume);
    if (entity.is_shootable) {
        builder.give_body(std::move(shape), Accent::shootable);
    } else if (!keys.in(Dialect::source) && keys.flag(keys.by_game(1U, 2U, 0U, 2U))) {
        builder.show(std::move(shape));
    } else {
        builder.give_trigger_zone(std::move(shape));
    }
}

void add_relay(LevelBuilder& builder, const EntityKeys& keys) {
    const std::string& name = keys.classname();
    const bool once = name == "trigger_key" || name == "target_secret" || name == "target_goal" ||
                      (keys.in(Dialect::half_life) && keys.flag(1));
    if (name == "trigger_key" && keys.text("item").empty()) {
        keys.warn("skipped a trigger_key with no item");
        return;
    }
    Entity& entity = builder.add(keys, Trigger{once ? forever : 0.0F});
    entity.needs_keys = name == "trigger_key" ? builder.key(keys.text("item")) : 0;
    if (name == "target_print") {
        entity.message = keys.lines("message");
        entity.target = 0;
    }
    entity.switching = switching_of(keys);
    builder.show(builder.shape(keys, Role::volume));
}

Entity& add_relay_part(LevelBuilder& builder, const EntityKeys& keys) {
    return builder.add_part(keys, Trigger{});
}

/// It is a relay that uses one more relay for each of its names.
void add_multi_manager(LevelBuilder& builder, const EntityKeys& keys) {
    std::vector<EntityId> steps;
    float longest = 0.0F;
    for (const Property& property : keys.map_entity().properties) {
        if (is_usual_key(property.key)) {
            continue;
        }
        const std::string name = property.key.substr(0, property.key.find('#'));
        const MapEntity step{
            property.line, "multi_manager", {{property.line, "delay", property.value}}};
        Entity& entity = add_relay_part(builder, keys);
        entity.delay =
            std::max(0.0F, EntityKeys{step, keys.game(), builder.level()}.number("delay", 0.0F));
        entity.target = builder.group(name);
        longest = std::max(longest, entity.delay);
        steps.push_back(builder.last());
    }
    Entity& manager = builder.add(keys, Trigger{keys.flag(1) ? 0.0F : longest});
    manager = {manager.behaviour, manager.kind, manager.name,
               manager.line};  // Its keys are target names, so the usual keys do not apply.
    manager.target = builder.add_group(std::move(steps));
}

void add_pickup(LevelBuilder& builder, const EntityKeys& keys) {
    const bool key = is_key_class(keys.classname());
    const bool fires = !keys.text("target").empty() || !keys.text("killtarget").empty() ||
                       !keys.text("message").empty();
    if (!key && !fires) {
        add_static(builder, keys, Role::obstacle);
        builder.count_as_not_run(keys);
        return;
    }
    if (is_left_out_tool(keys.classname())) {
        builder.count_as_not_run(keys);
    }
    Trigger pickup{forever};
    pickup.is_pickup = true;
    Entity& entity = builder.add(keys, pickup);
    entity.gives_keys = key ? builder.key(keys.classname()) : 0;
    entity.prop = key ? Prop::key : Prop::pickup;
    entity.start = keys.origin();
}

void drop_pickups(LevelBuilder& builder) {
    SceneCache cache{builder.level().bodies};
    const StartScene scene{builder.level(), cache};
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        if (Entity& entity = builder.entities()[id];
            entity.prop == Prop::key || entity.prop == Prop::pickup) {
            entity.start = pickup_place(builder.keys_of(id), entity.start, scene, builder.level());
            entity.travel = {entity.start, entity.start};
            builder.give_zone(id, {solid_box(moved(pickup_box, entity.start))});
        }
    }
}

}  // namespace strafelab
