// Source's wiring. A filter's `count` is 1 while the player has the name that it looks for.

#include "game/behaviours.hpp"

#include <algorithm>

namespace strafelab {
namespace {

Switching switching_for(InputKind order) {
    if (order == InputKind::toggle) {
        return Switching::toggle;
    }
    return order == InputKind::enable ? Switching::on : Switching::off;
}

/// Whether all that an entity does when it fires is to move the player or change their gravity.
bool only_moves_player(const Entity& sender, const Level& level) {
    const std::vector<EntityId>& targets = level.groups[sender.target];
    return !targets.empty() && sender.killtarget == 0 &&
           std::ranges::all_of(targets, [&level](EntityId id) {
               const Entity& target = level.entities[id];
               return target.zone == 0 && (target.is<Pad>() || target.is<SpeedChange>() ||
                                           target.is<GravityChange>() || target.is<Teleporter>());
           });
}

}  // namespace

void end_touches_for_respawn(TickContext& context) {
    GameState& state = context.state;
    for (EntityId id = state.first_due; id != no_entity;) {
        const EntityRef self{context, id};
        id = self.state.next_due;
        if (const auto* sensor = self.entity.as<Sensor>()) {
            self.halt();
            self.state.touched = never;
            on_think(self, *sensor, 0.0);
            id = state.first_due;  // Its outputs may have changed the list.
        }
    }
    state.firings.remove_if([&context](const Firing& firing) {
        return only_moves_player(context.level.entities[firing.entity], context.level);
    });
}

void apply_input(const EntityRef& self, const Use& use) {
    const Entity& entity = self.entity;
    const Use plain{use.by, switching_for(use.order)};
    if (const auto* door = entity.as<Door>()) {
        apply_input(self, *door, use.order);
    } else if (use.order == InputKind::trigger) {
        const bool breaks = entity.is<Wall>() && entity.as<Wall>()->breaks;
        if (!self.state.off && (entity.is<Trigger>() || breaks)) {
            self.use({use.by});
        }
    } else if (use.order == InputKind::open || use.order == InputKind::close) {
        return;
    } else if (entity.zone != 0 || entity.is<Trigger>()) {
        self.state.off = self.is_off_after(plain);
    } else if (entity.toggles) {
        self.use(plain);
    }
}

void on_use(const EntityRef& self, const Output& output, const Use& /*use*/) {
    if (output.times != 0 && ++self.state.count >= output.times) {
        self.remove_from_game();
    }
    self.fire();
}

void on_touch(const EntityRef& self, const Sensor& sensor, const Command& /*command*/) {
    if (self.state.off || self.is_locked()) {
        return;
    }
    const bool is_new = self.is_newly_touched();
    if (sensor.on_leaving) {
        self.think_in(0.0F);
    } else if (is_new) {
        if (sensor.once) {
            self.remove_from_game();
        }
        self.fire();
    }
}

void on_think(const EntityRef& self, const Sensor& sensor, double /*late*/) {
    if (self.state.touched == self.context.before) {
        self.think_in(0.0F);
        return;
    }
    if (sensor.once) {
        self.remove_from_game();
    }
    self.fire();
}

void on_start(const EntityRef& self, const Filter& filter) {
    self.state.count = filter.wanted.text == (filter.wanted.is_class ? "player" : "") ? 1 : 0;
}

void affect(const EntityRef& self, const PlayerRename& naming) {
    for (const EntityId id : self.group(self.entity.target)) {
        const EntityRef filter{self.context, id};
        if (const PlayerName& wanted = filter.entity.as<Filter>()->wanted;
            wanted.is_class == naming.name.is_class) {
            filter.state.count = wanted.text == naming.name.text ? 1 : 0;
        }
    }
}

}  // namespace strafelab
