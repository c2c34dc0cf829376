#pragma once

// What can happen to an entity, and what each kind does then. A kind with no `on_` function for an
// event ignores it.

#include "game/context.hpp"

namespace strafelab {

/// The game starts afresh.
void start(const EntityRef& self);
/// Its time has come, `late` seconds ago.
void think(const EntityRef& self, double late);
/// The player is in its zone.
void touch(const EntityRef& self, const Command& command);
/// The player has run into its body, or stands on it.
void on_player_contact(const EntityRef& self);
void shoot(const EntityRef& self);
/// It has been held back, because the player is in the way.
void block(const EntityRef& self);

// In logic.cpp.
void on_use(const EntityRef& self, const Trigger& trigger, const Use& use);
void on_touch(const EntityRef& self, const Trigger& trigger, const Command& command);
void on_shot(const EntityRef& self, const Trigger& trigger);
void on_use(const EntityRef& self, const Counter& counter, const Use& use);
void on_start(const EntityRef& self, const Timer& timer);
void on_use(const EntityRef& self, const Timer& timer, const Use& use);
void on_think(const EntityRef& self, const Timer& timer, double late);
void on_use(const EntityRef& self, const MultiSource& lock, const Use& use);
void on_touch(const EntityRef& self, const MonsterMarker& marker, const Command& command);
void on_shot(const EntityRef& self, const MonsterMarker& marker);

// In outputs.cpp.
/// Takes an order other than `use`.
void apply_input(const EntityRef& self, const Use& use);
void on_use(const EntityRef& self, const Output& output, const Use& use);
void on_touch(const EntityRef& self, const Sensor& sensor, const Command& command);
void on_think(const EntityRef& self, const Sensor& sensor, double late);
void on_start(const EntityRef& self, const Filter& filter);
void affect(const EntityRef& self, const PlayerRename& naming);

// In doors.cpp.
void apply_input(const EntityRef& self, const Door& door, InputKind order);
void on_start(const EntityRef& self, const Door& door);
void on_use(const EntityRef& self, const Door& door, const Use& use);
void on_think(const EntityRef& self, const Door& door, double late);
void on_touch(const EntityRef& self, const Door& door, const Command& command);
void on_contact(const EntityRef& self, const Door& door);
void on_shot(const EntityRef& self, const Door& door);
void on_blocked(const EntityRef& self, const Door& door);
/// A door that is at `place`, on its way to one end. If it is open already, it stays for `wait`.
[[nodiscard]] EntityState door_state_at(const Door& door, glm::vec3 place, bool is_opening,
                                        double now, double wait);
void on_use(const EntityRef& self, const SecretDoor& door, const Use& use);
void on_think(const EntityRef& self, const SecretDoor& door, double late);
void on_contact(const EntityRef& self, const SecretDoor& door);
void on_shot(const EntityRef& self, const SecretDoor& door);

// In trains.cpp.
void on_start(const EntityRef& self, const Train& train);
void on_use(const EntityRef& self, const Train& train, const Use& use);
void on_think(const EntityRef& self, const Train& train, double late);
void on_use(const EntityRef& self, const Elevator& elevator, const Use& use);
void on_start(const EntityRef& self, const Spinner& spinner);
void on_use(const EntityRef& self, const Spinner& spinner, const Use& use);

// In walls.cpp.
void on_use(const EntityRef& self, const Wall& wall, const Use& use);
void on_think(const EntityRef& self, const Wall& wall, double late);
void on_contact(const EntityRef& self, const Wall& wall);
void on_shot(const EntityRef& self, const Wall& wall);
void on_use(const EntityRef& self, const Conveyor& belt, const Use& use);

// In effects.cpp. `affect` is for a touch or, if the entity has no zone, a use.
void on_use(const EntityRef& self, const Teleporter& teleporter, const Use& use);
void affect(const EntityRef& self, const Teleporter& teleporter);
void affect(const EntityRef& self, const Death& death);
void affect(const EntityRef& self, const Pad& pad);
void affect(const EntityRef& self, const SpeedChange& change);
void affect(const EntityRef& self, const GravityChange& change);
/// For a teleporter that is touched: whether it takes the player.
[[nodiscard]] bool takes_player(const EntityRef& self, const Teleporter& teleporter);

// In course.cpp.
void affect(const EntityRef& self, const CourseMark& mark);

/// Call it just before a respawn. The player leaves every trigger now, and boosts that are still on
/// their way are dropped, so that none reaches the player at the spawn point.
void end_touches_for_respawn(TickContext& context);

}  // namespace strafelab
