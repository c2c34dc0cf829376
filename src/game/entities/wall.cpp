// Brush entities that stand still, and may appear, vanish or break.

#include "game/entities/classes.hpp"

#include <algorithm>

namespace strafelab {
namespace {

void shatter(const EntityRef& self) {
    self.remove_from_game();
    self.fire();
}

/// A wall that would appear round the player waits until they have left.
void appear(const EntityRef& self) {
    if (is_in_the_way(self.context, self.entity.body, {})) {
        self.think_in(0.0F);
    } else {
        self.state.off = false;
    }
}

struct Wall final : Behaviour {
    bool breaks = false;
    float breaks_underfoot = forever;  ///< Seconds after it is stood on.
    float breaking_speed = 0.0F;       ///< Units/s into it; 0 for none.

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.absent_when_off = true, .is_gate = true};
    }

    void connect_outputs(Entity& entity, const AddOutputs& add) override {
        entity.target = add("onbreak");
    }

    bool input(const EntityRef& self, const Use& use) const override {
        if (use.input == InputKind::trigger && breaks && !self.state.off) {
            shatter(self);
        }
        return use.input == InputKind::trigger;
    }

    void use(const EntityRef& self, const Use& use) const override {
        const bool is_absent = self.state.off && self.state.due == never;
        if (is_absent) {
            if (use.switching != Switching::off) {
                appear(self);
            }
        } else if (breaks && !self.state.off) {
            shatter(self);
        } else if (self.entity.toggles && use.switching != Switching::on) {
            self.halt();
            self.state.off = true;
        }
    }

    void think(const EntityRef& self, double /*late*/) const override {
        (self.state.off ? appear : shatter)(self);
    }

    void contact(const EntityRef& self) const override {
        const Events& moves = self.context.events.moves;
        const bool is_underfoot = self.context.player.memory.underfoot.body == self.entity.body;
        const float impact = is_underfoot ? moves.landing_speed : moves.impact_speed;
        if (breaking_speed > 0.0F && impact >= breaking_speed) {
            shatter(self);
        } else if (is_underfoot && breaks_underfoot != forever && self.state.due == never) {
            self.think_in(breaks_underfoot);
        }
    }

    void shot(const EntityRef& self) const override {
        if (!self.state.off) {
            shatter(self);
        }
    }
};

}  // namespace

void add_static(LevelBuilder& builder, const EntityKeys& keys, Role role) {
    Shape shape = builder.shape(keys, role);
    if (keys.map_entity().model &&
        builder.map_entities().named(keys.text("targetname")).is_killed) {
        builder.add(keys, Wall{});
        builder.give_body(std::move(shape), Accent::none);
    } else {
        add_currents(builder, keys, shape);
        builder.merge(std::move(shape));
    }
}

void add_wall(LevelBuilder& builder, const EntityKeys& keys) {
    const bool always_toggles = keys.classname() == "func_wall_toggle";
    if (!always_toggles && !(keys.in(Dialect::quake2) && keys.flag(1 | 2 | 4))) {
        add_static(builder, keys, Role::obstacle);
        return;
    }
    Entity& entity = builder.add(keys, Wall{});
    entity.toggles = always_toggles || keys.flag(2 | 4);
    entity.starts_off = always_toggles ? keys.flag(1) : !keys.flag(4);
    builder.give_body(builder.shape(keys, Role::obstacle), Accent::mover);
}

void add_breakable(LevelBuilder& builder, const EntityKeys& keys) {
    const bool half_life = keys.in(Dialect::half_life);
    const bool quake2 = keys.in(Dialect::quake2);
    if (quake2 && builder.map_entities().is_deathmatch()) {
        return;
    }
    if (half_life && keys.number("material", 0.0F) == 7.0F) {
        add_static(builder, keys, Role::obstacle);
        return;
    }
    const bool only_used = half_life ? keys.flag(1) : quake2 && keys.is_named() && !keys.flag(1);
    Wall wall;
    wall.breaks = true;
    if (half_life && !only_used) {
        wall.breaks_underfoot = keys.flag(4) ? std::max(0.0F, keys.number("delay", 0.0F)) : forever;
        wall.breaking_speed =
            keys.flag(2) ? std::max(1.0F, 100.0F * keys.number("health", 0.0F)) : 0.0F;
    }
    Entity& entity = builder.add(keys, wall);
    entity.is_shootable = !only_used;
    entity.starts_off = quake2 && keys.flag(1);
    entity.delay = wall.breaks_underfoot == forever ? entity.delay : 0.0F;
    builder.give_body(builder.shape(keys, Role::obstacle),
                      only_used ? Accent::mover : Accent::shootable);
}

void add_brush(LevelBuilder& builder, const EntityKeys& keys) {
    const float solidity = keys.number("solidity", 0.0F);
    const Role role = solidity == 1.0F ? Role::scenery : Role::obstacle;
    const bool starts_off = keys.text("startdisabled") == "1";
    if (solidity == 2.0F || (!keys.is_named() && !starts_off)) {
        add_static(builder, keys, role);
        return;
    }
    Entity& entity = builder.add(keys, Wall{});
    entity.toggles = true;
    entity.starts_off = starts_off;
    builder.give_body(builder.shape(keys, role), Accent::none);
}

}  // namespace strafelab
