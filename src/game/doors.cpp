// Doors, buttons and plats. A door's `count` is 1 once it has been opened.

#include "game/behaviours.hpp"

namespace strafelab {
namespace {

enum class DoorPhase : std::uint8_t { shut, opening, open, closing };

/// Each is what a secret door is doing until it next thinks.
enum class SecretPhase : std::uint8_t {
    shut,
    stepping_aside,
    pausing,
    opening,
    open,
    closing,
    pausing_again,
    stepping_back
};

template <class Act>
void for_team(const EntityRef& self, const Door& door, Act act) {
    if (door.team == 0) {
        act(self, door);
    }
    for (const EntityId id : self.group(door.team)) {
        const EntityRef member{self.context, id};
        if (!member.state.gone) {
            act(member, *member.entity.as<Door>());
        }
    }
}

bool is_bound_open(const EntityRef& self) {
    return self.phase<DoorPhase>() == DoorPhase::opening ||
           self.phase<DoorPhase>() == DoorPhase::open;
}

glm::vec3 open_place(const EntityRef& self, const Door& door) {
    if (!door.swings_away) {
        return door.open;
    }
    // One that is still ajar keeps to its side.
    float toward = -self.place().x;
    if (toward == 0.0F) {
        const Body& body = self.context.level.bodies[self.entity.body];
        const glm::vec3 ahead = glm::cross(body.hinge.axis, centre(body.bounds) - body.hinge.pivot);
        toward = glm::dot(ahead, self.context.player.origin - body.hinge.pivot);
    }
    return toward * door.open.x > 0.0F ? -door.open : door.open;
}

/// Those for the phase that it has just come into.
void send_outputs(const EntityRef& self, const Door& door) {
    for (const EntityId id : self.group(door.outputs[self.state.phase % door.outputs.size()])) {
        EntityRef{self.context, id}.use({self.id});
    }
}

void close(const EntityRef& self, const Door& door) {
    if (is_bound_open(self)) {
        self.set_phase(DoorPhase::closing);
        self.travel_to(door.shut, door.speed);
        send_outputs(self, door);
    }
}

void stay_open(const EntityRef& self, const Door& door) {
    if (door.wait != forever && !self.entity.toggles) {
        self.think_in(door.wait);
    }
}

/// A team sets off together before any of it fires, so that what they fire finds them on their way.
void open_team(const EntityRef& self, const Door& door) {
    bool set_off = false;
    for_team(self, door, [&set_off](const EntityRef& member, const Door& own) {
        if (!is_bound_open(member)) {
            set_off = true;
            member.state.count = 1;
            member.set_phase(DoorPhase::opening);
            member.travel_to(open_place(member, own), own.speed);
            send_outputs(member, own);
        } else if (member.phase<DoorPhase>() == DoorPhase::open && own.restarts_wait) {
            stay_open(member, own);
        }
    });
    if (set_off && door.fires == Door::Fires::on_setting_off) {
        for_team(self, door, [](const EntityRef& member, const Door& /*own*/) { member.fire(); });
    }
    self.context.events.pressed_button =
        self.context.events.pressed_button || (set_off && door.role == Door::Role::button);
}

void activate(const EntityRef& self, const Door& door) {
    if (self.is_locked()) {
        return;
    }
    const bool is_busy = door.role == Door::Role::button && self.state.due != never;
    if (!self.entity.toggles || !is_bound_open(self)) {
        open_team(self, door);
    } else if (!is_busy) {
        for_team(self, door, close);
    }
}

/// Leaning on one that toggles counts once, though it keeps slipping away as it moves.
void activate_by_touch(const EntityRef& self, const Door& door) {
    constexpr double longest_lapse = 0.3;
    if (!self.entity.toggles ||
        std::exchange(self.state.touched, self.now()) < self.now() - longest_lapse) {
        activate(self, door);
    }
}

void try_key(const EntityRef& self, const Door& door) {
    KeySet& keys = self.context.state.keys;
    if ((keys & door.key) == door.key) {
        keys &= ~door.key;
        open_team(self, door);
    } else {
        self.tell(Message::Kind::needs_key, door.key);
    }
}

void show_hint(const EntityRef& self) {
    if (self.state.count == 0 && !self.entity.hint.empty()) {
        self.tell(Message::Kind::hint);
    }
}

/// A button that returns switches off again what it switched on in a lock.
void release_locks(const EntityRef& button) {
    for (const EntityId id : button.group(button.entity.target)) {
        if (const EntityRef target{button.context, id}; target.entity.is<MultiSource>()) {
            target.use({button.id});
        }
    }
}

}  // namespace

void on_start(const EntityRef& self, const Door& /*door*/) {
    self.set_phase(self.state.off ? DoorPhase::open : DoorPhase::shut);  // A named plat waits up.
}

void on_use(const EntityRef& self, const Door& door, const Use& /*use*/) {
    if (std::exchange(self.state.off, false)) {
        close(self, door);
    } else if (!door.ignores_use && door.key == 0 &&
               (door.role != Door::Role::plat || self.entity.zone == 0)) {
        activate(self, door);
    }
}

void apply_input(const EntityRef& self, const Door& door, InputKind order) {
    if (order == InputKind::close || (order == InputKind::toggle && is_bound_open(self))) {
        close(self, door);
    } else if (order == InputKind::open || order == InputKind::toggle) {
        open_team(self, door);
    }
}

void on_shot(const EntityRef& self, const Door& door) {
    if (door.key == 0) {
        activate(self, door);
    }
}

void on_touch(const EntityRef& self, const Door& door, const Command& /*command*/) {
    if (door.role != Door::Role::plat || self.phase<DoorPhase>() == DoorPhase::shut) {
        activate_by_touch(self, door);
    }
}

void on_contact(const EntityRef& self, const Door& door) {
    constexpr double time_to_get_off = 1.0;
    if (door.role == Door::Role::plat) {
        const bool is_carrying = self.context.player.memory.underfoot.body == self.entity.body;
        if (is_carrying && self.phase<DoorPhase>() == DoorPhase::open && self.state.due != never) {
            self.think_at(std::max(self.state.due, self.now() + time_to_get_off));
        }
    } else if (door.key != 0 && self.phase<DoorPhase>() == DoorPhase::shut) {
        try_key(self, door);
    } else if (door.opens_on_touch) {
        activate_by_touch(self, door);
    } else {
        show_hint(self);
    }
}

void on_think(const EntityRef& self, const Door& door, double /*late*/) {
    const bool at_both_ends = door.fires == Door::Fires::at_both_ends;
    switch (self.phase<DoorPhase>()) {
    case DoorPhase::opening:
        self.set_phase(DoorPhase::open);
        stay_open(self, door);
        send_outputs(self, door);
        if (at_both_ends || door.fires == Door::Fires::when_open) {
            self.fire();
        }
        break;
    case DoorPhase::open:
        close(self, door);
        break;
    case DoorPhase::closing:
        self.set_phase(DoorPhase::shut);
        send_outputs(self, door);
        if (at_both_ends) {
            self.fire();
        } else if (door.role == Door::Role::button) {
            release_locks(self);
        }
        break;
    case DoorPhase::shut:
        break;
    }
}

void on_blocked(const EntityRef& self, const Door& door) {
    if (door.turns_back && is_bound_open(self)) {
        for_team(self, door, close);
    } else if (door.turns_back) {
        open_team(self, door);
    }
}

EntityState door_state_at(const Door& door, glm::vec3 place, bool is_opening, double now,
                          double wait) {
    const glm::vec3 goal = is_opening ? door.open : door.shut;
    const double seconds = double{glm::distance(place, goal)} / double{door.speed};
    const bool is_waiting = is_opening && seconds < next_tick && door.wait != forever;
    const DoorPhase phase =
        is_waiting ? DoorPhase::open : (is_opening ? DoorPhase::opening : DoorPhase::closing);
    return {.since = now,
            .due = now + std::max(is_waiting ? wait : seconds, next_tick),
            .from = place,
            .to = goal,
            .count = 1,
            .phase = static_cast<std::uint8_t>(phase),
            .moving = place != goal};
}

void on_use(const EntityRef& self, const SecretDoor& door, const Use& /*use*/) {
    if (self.phase<SecretPhase>() == SecretPhase::shut) {
        self.state.count = 1;
        self.set_phase(SecretPhase::stepping_aside);
        self.travel_to(door.aside, SecretDoor::speed);
        self.fire();
    }
}

void on_shot(const EntityRef& self, const SecretDoor& door) {
    on_use(self, door, {});
}

void on_contact(const EntityRef& self, const SecretDoor& /*door*/) {
    show_hint(self);
}

void on_think(const EntityRef& self, const SecretDoor& door, double /*late*/) {
    constexpr float pause = 1.0F;
    self.set_phase(self.phase<SecretPhase>() >= SecretPhase::stepping_back ? 0
                                                                           : self.state.phase + 1);
    switch (self.phase<SecretPhase>()) {
    case SecretPhase::pausing:
    case SecretPhase::pausing_again:
        self.think_in(pause);
        break;
    case SecretPhase::opening:
        self.travel_to(door.open, SecretDoor::speed);
        break;
    case SecretPhase::open:
        if (door.wait != forever) {
            self.think_in(door.wait);
        }
        break;
    case SecretPhase::closing:
        self.travel_to(door.aside, SecretDoor::speed);
        break;
    case SecretPhase::stepping_back:
        self.travel_to(zero_vector, SecretDoor::speed);
        break;
    case SecretPhase::shut:
    case SecretPhase::stepping_aside:
        break;
    }
}

}  // namespace strafelab
