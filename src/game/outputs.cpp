// Source's wiring. A filter's `count` is 1 while the player has the name that it looks for.

#include "game/behaviours.hpp"

#include <algorithm>

namespace strafelab {
namespace {

Switching switching_for(Order order) {
    if (order == Order::toggle) {
        return Switching::toggle;
    }
    return order == Order::enable ? Switching::on : Switching::off;
}

/// Whether all that a machine does when it fires is to move the player or change their gravity.
bool only_moves_player(const Machine& sender, const Level& level) {
    const std::vector<MachineId>& targets = level.groups[sender.target];
    return !targets.empty() && sender.killtarget == 0 &&
           std::ranges::all_of(targets, [&level](MachineId id) {
               const Machine& target = level.machines[id];
               return target.zone == 0 && (target.is<Pad>() || target.is<SpeedChange>() ||
                                           target.is<GravityChange>() || target.is<Teleporter>());
           });
}

}  // namespace

void end_touches_for_respawn(Works& works) {
    GameState& state = works.state;
    for (MachineId id = state.first_due; id != no_machine;) {
        const Part part{works, id};
        id = part.state.next_due;
        if (const auto* sensor = part.machine.as<Sensor>()) {
            part.halt();
            part.state.touched = never;
            on_wake(part, *sensor, 0.0);
            id = state.first_due;  // Its outputs may have changed the list.
        }
    }
    state.firings.remove_if([&works](const Firing& firing) {
        return only_moves_player(works.level.machines[firing.machine], works.level);
    });
}

void obey(const Part& part, const Use& use) {
    const Machine& machine = part.machine;
    const Use plain{use.by, switching_for(use.order)};
    if (const auto* door = machine.as<Door>()) {
        obey(part, *door, use.order);
    } else if (use.order == Order::trigger) {
        const bool breaks = machine.is<Wall>() && machine.as<Wall>()->breaks;
        if (!part.state.off && (machine.is<Trigger>() || breaks)) {
            part.use({use.by});
        }
    } else if (use.order == Order::open || use.order == Order::close) {
        return;
    } else if (machine.zone != 0 || machine.is<Trigger>()) {
        part.state.off = part.is_off_after(plain);
    } else if (machine.toggles) {
        part.use(plain);
    }
}

void on_use(const Part& part, const Output& output, const Use& /*use*/) {
    if (output.times != 0 && ++part.state.count >= output.times) {
        part.vanish();
    }
    part.fire();
}

void on_enter(const Part& part, const Sensor& sensor, const Command& /*command*/) {
    if (part.state.off || part.is_locked()) {
        return;
    }
    const bool is_new = part.is_newly_touched();
    if (sensor.on_leaving) {
        part.wake_in(0.0F);
    } else if (is_new) {
        if (sensor.once) {
            part.vanish();
        }
        part.fire();
    }
}

void on_wake(const Part& part, const Sensor& sensor, double /*late*/) {
    if (part.state.touched == part.works.before) {
        part.wake_in(0.0F);
        return;
    }
    if (sensor.once) {
        part.vanish();
    }
    part.fire();
}

void on_start(const Part& part, const Filter& filter) {
    part.state.count = filter.wanted.text == (filter.wanted.is_class ? "player" : "") ? 1 : 0;
}

void affect(const Part& part, const Naming& naming) {
    for (const MachineId id : part.group(part.machine.target)) {
        const Part filter{part.works, id};
        if (const PlayerName& wanted = filter.machine.as<Filter>()->wanted;
            wanted.is_class == naming.name.is_class) {
            filter.state.count = wanted.text == naming.name.text ? 1 : 0;
        }
    }
}

}  // namespace strafelab
