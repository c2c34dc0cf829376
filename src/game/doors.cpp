// Doors, buttons and plats. A door's `count` is 1 once it has been opened.

#include "game/behaviours.hpp"

namespace strafelab {
namespace {

enum class DoorPhase : std::uint8_t { shut, opening, open, closing };

/// Each is what a secret door is doing until it next wakes.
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
void for_team(const Part& part, const Door& door, Act act) {
    if (door.team == 0) {
        act(part, door);
    }
    for (const MachineId id : part.group(door.team)) {
        const Part member{part.works, id};
        if (!member.state.gone) {
            act(member, *member.machine.as<Door>());
        }
    }
}

bool is_bound_open(const Part& part) {
    return part.phase<DoorPhase>() == DoorPhase::opening ||
           part.phase<DoorPhase>() == DoorPhase::open;
}

glm::vec3 open_place(const Part& part, const Door& door) {
    if (!door.swings_away) {
        return door.open;
    }
    // One that is still ajar keeps to its side.
    float toward = -part.place().x;
    if (toward == 0.0F) {
        const Body& body = part.works.level.bodies[part.machine.body];
        const glm::vec3 ahead = glm::cross(body.hinge.axis, centre(body.bounds) - body.hinge.pivot);
        toward = glm::dot(ahead, part.works.player.origin - body.hinge.pivot);
    }
    return toward * door.open.x > 0.0F ? -door.open : door.open;
}

/// Those for the phase that it has just come into.
void send_outputs(const Part& part, const Door& door) {
    for (const MachineId id : part.group(door.outputs[part.state.phase % door.outputs.size()])) {
        Part{part.works, id}.use({part.id});
    }
}

void close(const Part& part, const Door& door) {
    if (is_bound_open(part)) {
        part.set_phase(DoorPhase::closing);
        part.travel_to(door.shut, door.speed);
        send_outputs(part, door);
    }
}

void stay_open(const Part& part, const Door& door) {
    if (door.wait != for_good && !part.machine.toggles) {
        part.wake_in(door.wait);
    }
}

/// A team sets off together before any of it fires, so that what they fire finds them on their way.
void open_team(const Part& part, const Door& door) {
    bool set_off = false;
    for_team(part, door, [&set_off](const Part& member, const Door& own) {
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
        for_team(part, door, [](const Part& member, const Door& /*own*/) { member.fire(); });
    }
    part.works.happenings.pressed_button =
        part.works.happenings.pressed_button || (set_off && door.role == Door::Role::button);
}

void activate(const Part& part, const Door& door) {
    if (part.is_locked()) {
        return;
    }
    const bool is_busy = door.role == Door::Role::button && part.state.due != never;
    if (!part.machine.toggles || !is_bound_open(part)) {
        open_team(part, door);
    } else if (!is_busy) {
        for_team(part, door, close);
    }
}

/// Leaning on one that toggles counts once, though it keeps slipping away as it moves.
void activate_by_touch(const Part& part, const Door& door) {
    constexpr double longest_lapse = 0.3;
    if (!part.machine.toggles ||
        std::exchange(part.state.touched, part.now()) < part.now() - longest_lapse) {
        activate(part, door);
    }
}

void try_key(const Part& part, const Door& door) {
    KeySet& keys = part.works.state.keys;
    if ((keys & door.key) == door.key) {
        keys &= ~door.key;
        open_team(part, door);
    } else {
        part.tell(Message::Kind::needs_key, door.key);
    }
}

void show_hint(const Part& part) {
    if (part.state.count == 0 && !part.machine.hint.empty()) {
        part.tell(Message::Kind::hint);
    }
}

/// A button that returns switches off again what it switched on in a lock.
void release_locks(const Part& button) {
    for (const MachineId id : button.group(button.machine.target)) {
        if (const Part target{button.works, id}; target.machine.is<Lock>()) {
            target.use({button.id});
        }
    }
}

}  // namespace

void on_start(const Part& part, const Door& /*door*/) {
    part.set_phase(part.state.off ? DoorPhase::open : DoorPhase::shut);  // A named plat waits up.
}

void on_use(const Part& part, const Door& door, const Use& /*use*/) {
    if (std::exchange(part.state.off, false)) {
        close(part, door);
    } else if (!door.is_deaf && door.key == 0 &&
               (door.role != Door::Role::plat || part.machine.zone == 0)) {
        activate(part, door);
    }
}

void obey(const Part& part, const Door& door, Order order) {
    if (order == Order::close || (order == Order::toggle && is_bound_open(part))) {
        close(part, door);
    } else if (order == Order::open || order == Order::toggle) {
        open_team(part, door);
    }
}

void on_shot(const Part& part, const Door& door) {
    if (door.key == 0) {
        activate(part, door);
    }
}

void on_enter(const Part& part, const Door& door, const Command& /*command*/) {
    if (door.role != Door::Role::plat || part.phase<DoorPhase>() == DoorPhase::shut) {
        activate_by_touch(part, door);
    }
}

void on_bump(const Part& part, const Door& door) {
    constexpr double time_to_get_off = 1.0;
    if (door.role == Door::Role::plat) {
        const bool is_carrying = part.works.player.memory.underfoot.body == part.machine.body;
        if (is_carrying && part.phase<DoorPhase>() == DoorPhase::open && part.state.due != never) {
            part.wake_at(std::max(part.state.due, part.now() + time_to_get_off));
        }
    } else if (door.key != 0 && part.phase<DoorPhase>() == DoorPhase::shut) {
        try_key(part, door);
    } else if (door.opens_on_touch) {
        activate_by_touch(part, door);
    } else {
        show_hint(part);
    }
}

void on_wake(const Part& part, const Door& door, double /*late*/) {
    const bool at_both_ends = door.fires == Door::Fires::at_both_ends;
    switch (part.phase<DoorPhase>()) {
    case DoorPhase::opening:
        part.set_phase(DoorPhase::open);
        stay_open(part, door);
        send_outputs(part, door);
        if (at_both_ends || door.fires == Door::Fires::when_open) {
            part.fire();
        }
        break;
    case DoorPhase::open:
        close(part, door);
        break;
    case DoorPhase::closing:
        part.set_phase(DoorPhase::shut);
        send_outputs(part, door);
        if (at_both_ends) {
            part.fire();
        } else if (door.role == Door::Role::button) {
            release_locks(part);
        }
        break;
    case DoorPhase::shut:
        break;
    }
}

void on_block(const Part& part, const Door& door) {
    if (door.turns_back && is_bound_open(part)) {
        for_team(part, door, close);
    } else if (door.turns_back) {
        open_team(part, door);
    }
}

void resume(const Part& part, const Door& door, glm::vec3 place, bool opening) {
    part.state.from = part.state.to =
        glm::clamp(place, part.machine.travel.min, part.machine.travel.max);
    part.state.off = false;
    part.set_phase(opening ? DoorPhase::opening : DoorPhase::closing);
    part.travel_to(opening ? door.open : door.shut, door.speed);
}

void on_use(const Part& part, const SecretDoor& door, const Use& /*use*/) {
    if (part.phase<SecretPhase>() == SecretPhase::shut) {
        part.state.count = 1;
        part.set_phase(SecretPhase::stepping_aside);
        part.travel_to(door.aside, SecretDoor::speed);
        part.fire();
    }
}

void on_shot(const Part& part, const SecretDoor& door) {
    on_use(part, door, {});
}

void on_bump(const Part& part, const SecretDoor& /*door*/) {
    show_hint(part);
}

void on_wake(const Part& part, const SecretDoor& door, double /*late*/) {
    constexpr float pause = 1.0F;
    part.set_phase(part.phase<SecretPhase>() >= SecretPhase::stepping_back ? 0
                                                                           : part.state.phase + 1);
    switch (part.phase<SecretPhase>()) {
    case SecretPhase::pausing:
    case SecretPhase::pausing_again:
        part.wake_in(pause);
        break;
    case SecretPhase::opening:
        part.travel_to(door.open, SecretDoor::speed);
        break;
    case SecretPhase::open:
        if (door.wait != for_good) {
            part.wake_in(door.wait);
        }
        break;
    case SecretPhase::closing:
        part.travel_to(door.aside, SecretDoor::speed);
        break;
    case SecretPhase::stepping_back:
        part.travel_to(zero_vector, SecretDoor::speed);
        break;
    case SecretPhase::shut:
    case SecretPhase::stepping_aside:
        break;
    }
}

}  // namespace strafelab
