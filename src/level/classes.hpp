#pragma once

// What each class of entity becomes. `add` makes an entity's machine, and `link` ties machines
// together once they all exist.

#include "level/workshop.hpp"

namespace strafelab {

/// Adds an entity to the level as its class asks.
void add_entity(Workshop& shop, const Entity& entity);

/// Adds every entity as release 1.0 did.
void add_first_edition(Workshop& shop);

/// Adds one that is solid or drawn, and does nothing but vanish if something kills it.
void add_fixture(Workshop& shop, const Keys& keys, Role role);
/// Adds one that is neither solid nor drawn, and does nothing.
void add_unseen(Workshop& shop, const Keys& keys);
/// Whether all that a fixture would do in its game is done here, or concerns only the compiler.
[[nodiscard]] bool is_covered(const Entity& entity);

// In logic.cpp.
void add_trigger(Workshop& shop, const Keys& keys);
void add_relay(Workshop& shop, const Keys& keys);
void add_counter(Workshop& shop, const Keys& keys);
void add_timer(Workshop& shop, const Keys& keys);
void add_multi_manager(Workshop& shop, const Keys& keys);
void add_lock(Workshop& shop, const Keys& keys);
void link_locks(Workshop& shop);

// In outputs.cpp.
/// Whether it is one of Source's triggers, and only for other things than players.
[[nodiscard]] bool shuns_players(const Keys& keys);
void add_brush(Workshop& shop, const Keys& keys);
void add_filter(Workshop& shop, const Keys& keys);
void link_outputs(Workshop& shop);

// In props.cpp.
void add_pickup(Workshop& shop, const Keys& keys);
void add_monster(Workshop& shop, const Keys& keys);
/// The level must have been assembled.
void add_landmarks(Workshop& shop);
/// Where an item at `origin` is picked up, once it has dropped.
[[nodiscard]] Box pickup_space(const Keys& keys, glm::vec3 origin, const Collider& scene,
                               const Level& level);
void place_props(Workshop& shop);

// In doors.cpp.
void add_door(Workshop& shop, const Keys& keys);
void add_button(Workshop& shop, const Keys& keys);
void add_plat(Workshop& shop, const Keys& keys);
void add_secret_door(Workshop& shop, const Keys& keys);
void link_doors(Workshop& shop);

// In trains.cpp.
void add_train(Workshop& shop, const Keys& keys);
void add_path_corner(Workshop& shop, const Keys& keys);
void add_elevator(Workshop& shop, const Keys& keys);
void link_trains(Workshop& shop);

// In spinners.cpp.
void add_rotating(Workshop& shop, const Keys& keys);
void add_bobbing(Workshop& shop, const Keys& keys);
void add_pendulum(Workshop& shop, const Keys& keys);

// In walls.cpp.
void add_wall(Workshop& shop, const Keys& keys);
void add_breakable(Workshop& shop, const Keys& keys);
void add_conveyor(Workshop& shop, const Keys& keys);
void add_ladder(Workshop& shop, const Keys& keys);
/// Gives each brush of a shape that flows a machine, and takes the solid ones out of the shape.
void add_currents(Workshop& shop, const Keys& keys, Shape& shape);
/// The level must have been assembled.
void face_ladders(Workshop& shop);

// In effects.cpp.
void add_teleporter(Workshop& shop, const Keys& keys);
void add_push(Workshop& shop, const Keys& keys);
void add_velocity_pad(Workshop& shop, const Keys& keys);
void add_speed_change(Workshop& shop, const Keys& keys);
void add_hurt(Workshop& shop, const Keys& keys);
void add_gravity(Workshop& shop, const Keys& keys);
void add_friction(Workshop& shop, const Keys& keys);

// In course.cpp.
void add_course_mark(Workshop& shop, const Keys& keys);
void lay_out_race(Workshop& shop);

// In checks.cpp.
void warn_of_loose_ends(Workshop& shop);

}  // namespace strafelab
