#pragma once

// What can happen to a machine, and what each kind does then. A kind with no `on_` function for an
// event ignores it.

#include "game/works.hpp"

namespace strafelab {

/// The game starts afresh.
void start(const Part& part);
/// Its time has come, `late` seconds ago.
void wake(const Part& part, double late);
/// The player is in its zone.
void enter(const Part& part, const Command& command);
/// The player has run into its body, or stands on it.
void bump(const Part& part);
void shoot(const Part& part);
/// It has been held back, because the player is in the way.
void block(const Part& part);

// In logic.cpp.
void on_use(const Part& part, const Trigger& trigger, const Use& use);
void on_enter(const Part& part, const Trigger& trigger, const Command& command);
void on_shot(const Part& part, const Trigger& trigger);
void on_use(const Part& part, const Counter& counter, const Use& use);
void on_start(const Part& part, const Timer& timer);
void on_use(const Part& part, const Timer& timer, const Use& use);
void on_wake(const Part& part, const Timer& timer, double late);
void on_use(const Part& part, const Lock& lock, const Use& use);
void on_enter(const Part& part, const Marker& marker, const Command& command);
void on_shot(const Part& part, const Marker& marker);

// In outputs.cpp.
/// Takes an order other than `use`.
void obey(const Part& part, const Use& use);
void on_use(const Part& part, const Output& output, const Use& use);
void on_enter(const Part& part, const Sensor& sensor, const Command& command);
void on_wake(const Part& part, const Sensor& sensor, double late);
void on_start(const Part& part, const Filter& filter);
void affect(const Part& part, const Naming& naming);

// In doors.cpp.
void obey(const Part& part, const Door& door, Order order);
void on_start(const Part& part, const Door& door);
void on_use(const Part& part, const Door& door, const Use& use);
void on_wake(const Part& part, const Door& door, double late);
void on_enter(const Part& part, const Door& door, const Command& command);
void on_bump(const Part& part, const Door& door);
void on_shot(const Part& part, const Door& door);
void on_block(const Part& part, const Door& door);
/// Puts a door at a place on its way, bound for one end.
void resume(const Part& part, const Door& door, glm::vec3 place, bool opening);
void on_use(const Part& part, const SecretDoor& door, const Use& use);
void on_wake(const Part& part, const SecretDoor& door, double late);
void on_bump(const Part& part, const SecretDoor& door);
void on_shot(const Part& part, const SecretDoor& door);

// In trains.cpp.
void on_start(const Part& part, const Train& train);
void on_use(const Part& part, const Train& train, const Use& use);
void on_wake(const Part& part, const Train& train, double late);
void on_use(const Part& part, const Elevator& elevator, const Use& use);
void on_start(const Part& part, const Spinner& spinner);
void on_use(const Part& part, const Spinner& spinner, const Use& use);

// In walls.cpp.
void on_use(const Part& part, const Wall& wall, const Use& use);
void on_wake(const Part& part, const Wall& wall, double late);
void on_bump(const Part& part, const Wall& wall);
void on_shot(const Part& part, const Wall& wall);
void on_use(const Part& part, const Conveyor& belt, const Use& use);

// In effects.cpp. `affect` is for a touch or, if the machine has no zone, a use.
void on_use(const Part& part, const Teleporter& teleporter, const Use& use);
void affect(const Part& part, const Teleporter& teleporter);
void affect(const Part& part, const Death& death);
void affect(const Part& part, const Pad& pad);
void affect(const Part& part, const SpeedChange& change);
void affect(const Part& part, const GravityChange& change);
/// For a teleporter that is touched: whether it takes the player.
[[nodiscard]] bool takes_player(const Part& part, const Teleporter& teleporter);

// In course.cpp.
void affect(const Part& part, const CourseMark& mark);

// In first_movers.cpp.
void on_wake(const Part& part, const FirstMover& mover, double late);
/// The bits of its phase.
constexpr std::uint8_t first_mover_outbound = 1;
constexpr std::uint8_t first_mover_ridden = 2;
[[nodiscard]] glm::vec3 offset_of(const FirstMover& mover, float travelled);

/// Call it just before a respawn. The player leaves every trigger now, and boosts that are still on
/// their way are dropped, so that none reaches the player at the spawn point.
void end_touches_for_respawn(Works& works);

}  // namespace strafelab
