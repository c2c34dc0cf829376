// How doors, buttons and plats open and shut.

#include "game/entities/door.hpp"

#include <cassert>

namespace strafelab {
namespace {

enum class DoorPhase : std::uint8_t { shut, opening, open, closing };

template <class Act>
void for_team(const EntityRef& self, const Door& door, Act act) {
    if (self.entity.team == 0) {
        act(self, door);
    }
    for (const EntityId id : self.group(self.entity.team)) {
        const EntityRef member{self.context, id};
        if (!member.state.gone) {
            act(member, member.entity.as<Door>());
        }
    }
}

bool is_open_or_opening(const EntityRef& self) {
    return self.phase<DoorPhase>() == DoorPhase::opening ||
           self.phase<DoorPhase>() == DoorPhase::open;
}

glm::vec3 open_place(const EntityRef& self, const Door& door) {
    if (!door.swings_away) {
        return door.open;
    }
    // A door that is still ajar keeps swinging to the same side.
    float toward = -self.place().x;
    if (toward == 0.0F) {
        const Body& body = self.context.level.bodies[self.entity.body];
        const glm::vec3 ahead = glm::cross(body.hinge.axis, centre(body.bounds) - body.hinge.pivot);
        toward = glm::dot(ahead, self.context.player.origin - body.hinge.pivot);
    }
    return toward * door.open.x > 0.0F ? -door.open : door.open;
}

/// Sends the Source outputs for the phase that it has just entered.
void send_outputs(const EntityRef& self) {
    if (self.entity.outputs.empty()) {
        return;
    }
    for (const EntityId id :
         self.group(self.entity.outputs[self.state.phase % self.entity.outputs.size()])) {
        EntityRef{self.context, id}.use({self.id});
    }
}

void close_door(const EntityRef& self, const Door& door) {
    if (is_open_or_opening(self)) {
        self.set_phase(DoorPhase::closing);
        self.travel_to(door.shut, door.speed);
        send_outputs(self);
    }
}

void stay_open(const EntityRef& self, const Door& door) {
    if (door.wait != forever && !self.entity.toggles) {
        self.think_in(door.wait);
    }
}

/// Opens a door and its team. All start moving before any fires, so that their targets find them
/// on their way.
void open_doors(const EntityRef& self, const Door& door) {
    assert(&self.entity.as<Door>() == &door && self.entity.body != 0);
    bool has_started = false;
    for_team(self, door, [&has_started](const EntityRef& member, const Door& own) {
        if (!is_open_or_opening(member)) {
            has_started = true;
            member.state.count = 1;
            member.set_phase(DoorPhase::opening);
            member.travel_to(open_place(member, own), own.speed);
            send_outputs(member);
        } else if (member.phase<DoorPhase>() == DoorPhase::open && own.restarts_wait) {
            stay_open(member, own);
        }
    });
    if (has_started && door.fires == Door::Fires::on_setting_off) {
        for_team(self, door, [](const EntityRef& member, const Door& /*own*/) { member.fire(); });
    }
    self.context.events.pressed_button =
        self.context.events.pressed_button || (has_started && door.role == Door::Role::button);
}

void activate(const EntityRef& self, const Door& door) {
    if (self.is_locked()) {
        return;
    }
    const bool is_busy = door.role == Door::Role::button && self.state.due != never;
    if (!self.entity.toggles || !is_open_or_opening(self)) {
        open_doors(self, door);
    } else if (!is_busy) {
        for_team(self, door, close_door);
    }
}

/// Leaning on a door that toggles counts as one touch, although the contact breaks as it moves.
void activate_by_touch(const EntityRef& self, const Door& door) {
    constexpr double longest_lapse = 0.3;
    if (!self.entity.toggles ||
        std::exchange(self.state.touched, self.now()) < self.now() - longest_lapse) {
        activate(self, door);
    }
}

}  // namespace

EntityTraits Door::traits(const Entity& entity) const {
    const bool is_button = role == Role::button;
    const bool opens_itself = entity.needs_keys == 0 && !entity.starts_off &&
                              entity.master == no_entity && (entity.zone != 0 || opens_on_touch);
    return {.moves = true,
            .is_door = true,
            .is_button = is_button,
            .is_gate = !is_button && !opens_itself,
            .needs_no_use = opens_on_touch || entity.needs_keys != 0,
            .fires_once = wait == forever && !entity.toggles,
            .has_progress = !is_button};
}

void Door::connect_outputs(Entity& entity, const AddOutputs& add) {
    fires = Fires::nothing;
    // One for each `DoorPhase`.
    entity.outputs = {add("onfullyclosed onout"), add("onopen onpressed ondamaged"),
                      add("onfullyopen onin"), add("onclose")};
}

void Door::start(const EntityRef& self) const {
    self.set_phase(self.state.off ? DoorPhase::open
                                  : DoorPhase::shut);  // A named plat waits at the top.
}

void Door::use(const EntityRef& self, const Use& /*use*/) const {
    if (std::exchange(self.state.off, false)) {
        close_door(self, *this);
    } else if (!ignores_use && self.entity.needs_keys == 0 &&
               (role != Role::plat || self.entity.zone == 0)) {
        activate(self, *this);
    }
}

bool Door::input(const EntityRef& self, const Use& use) const {
    if (use.input != InputKind::close && self.is_locked()) {
        return true;
    }
    if (use.input == InputKind::close ||
        (use.input == InputKind::toggle && is_open_or_opening(self))) {
        close_door(self, *this);
    } else if (use.input == InputKind::open || use.input == InputKind::toggle) {
        open_doors(self, *this);
    }
    return true;
}

void Door::shot(const EntityRef& self) const {
    if (self.entity.needs_keys == 0) {
        activate(self, *this);
    }
}

void Door::touch(const EntityRef& self, const Command& /*command*/) const {
    if (role != Role::plat || self.phase<DoorPhase>() == DoorPhase::shut) {
        activate_by_touch(self, *this);
    }
}

void Door::contact(const EntityRef& self) const {
    constexpr double time_to_get_off = 1.0;
    if (role == Role::plat) {
        const bool is_carrying = self.context.player.memory.underfoot.body == self.entity.body;
        if (is_carrying && self.phase<DoorPhase>() == DoorPhase::open && self.state.due != never) {
            self.think_at(std::max(self.state.due, self.now() + time_to_get_off));
        }
    } else if (self.entity.needs_keys != 0 && self.phase<DoorPhase>() == DoorPhase::shut) {
        if (take_keys(self)) {
            open_doors(self, *this);
        }
    } else if (opens_on_touch) {
        activate_by_touch(self, *this);
    } else {
        show_hint(self);
    }
}

void Door::think(const EntityRef& self, double /*late*/) const {
    switch (self.phase<DoorPhase>()) {
    case DoorPhase::opening:
        self.set_phase(DoorPhase::open);
        stay_open(self, *this);
        send_outputs(self);
        if (fires == Fires::at_both_ends || fires == Fires::when_open) {
            self.fire();
        }
        break;
    case DoorPhase::open:
        close_door(self, *this);
        break;
    case DoorPhase::closing:
        self.set_phase(DoorPhase::shut);
        send_outputs(self);
        if (fires == Fires::at_both_ends) {
            self.fire();
        } else if (role == Role::button) {
            for (const EntityId id : self.group(self.entity.target)) {
                EntityRef{self.context, id}.send(&Behaviour::button_returned, Use{self.id});
            }
        }
        break;
    case DoorPhase::shut:
        break;
    }
}

void Door::blocked(const EntityRef& self) const {
    if (turns_back && is_open_or_opening(self)) {
        for_team(self, *this, close_door);
    } else if (turns_back) {
        open_doors(self, *this);
    }
}

std::uint32_t Door::progress(const Entity& entity, const EntityState& state) const {
    return (wait == forever || entity.toggles) && state.count > 0 ? 1 : 0;
}

std::optional<EntityState> door_state(const Entity& entity, const DoorProgress& progress,
                                      double now) {
    if (!entity.is<Door>()) {
        return std::nullopt;
    }
    const Door& door = entity.as<Door>();
    const bool starts_shut = entity.start == door.shut;
    const bool is_opening = progress.is_outbound == starts_shut;
    const glm::vec3 way = (starts_shut ? door.open : door.shut) - entity.start;
    const glm::vec3 place =
        entity.start + unit(way) * std::clamp(progress.travelled, 0.0F, glm::length(way));
    const glm::vec3 goal = is_opening ? door.open : door.shut;
    const double seconds = double{glm::distance(place, goal)} / double{door.speed};
    const bool is_waiting = is_opening && seconds < next_tick && door.wait != forever;
    const DoorPhase phase =
        is_waiting ? DoorPhase::open : (is_opening ? DoorPhase::opening : DoorPhase::closing);
    return EntityState{.since = now,
                       .due = now + std::max(is_waiting ? progress.wait : seconds, next_tick),
                       .from = place,
                       .to = goal,
                       .count = 1,
                       .phase = static_cast<std::uint8_t>(phase),
                       .moving = place != goal};
}

void show_hint(const EntityRef& self) {
    if (self.state.count == 0 && !self.entity.hint.empty()) {
        self.tell(Message::Kind::hint);
    }
}

}  // namespace strafelab
