#pragma once

// What each class of entity becomes. `add` makes an entity's entity, and `link` ties entities
// together once they all exist.

#include "level/builder.hpp"

namespace strafelab {

/// Adds an entity to the level as its class asks.
void add_entity(LevelBuilder& builder, const MapEntity& map_entity);

/// Adds one that is solid or drawn, and does nothing but vanish if something kills it.
void add_static(LevelBuilder& builder, const EntityKeys& keys, Role role);
/// Adds one that is neither solid nor drawn, and does nothing.
void add_inert(LevelBuilder& builder, const EntityKeys& keys);
/// Whether all that a fixture would do in its game is done here, or concerns only the compiler.
[[nodiscard]] bool is_fully_supported(const MapEntity& map_entity);

// In logic.cpp.
void add_trigger(LevelBuilder& builder, const EntityKeys& keys);
void add_relay(LevelBuilder& builder, const EntityKeys& keys);
void add_counter(LevelBuilder& builder, const EntityKeys& keys);
void add_timer(LevelBuilder& builder, const EntityKeys& keys);
void add_multi_manager(LevelBuilder& builder, const EntityKeys& keys);
void add_lock(LevelBuilder& builder, const EntityKeys& keys);
void link_locks(LevelBuilder& builder);

// In outputs.cpp.
/// Whether it is one of Source's triggers, and only for other things than players.
[[nodiscard]] bool ignores_players(const EntityKeys& keys);
void add_brush(LevelBuilder& builder, const EntityKeys& keys);
void add_filter(LevelBuilder& builder, const EntityKeys& keys);
void link_outputs(LevelBuilder& builder);

// In props.cpp.
void add_pickup(LevelBuilder& builder, const EntityKeys& keys);
void add_monster(LevelBuilder& builder, const EntityKeys& keys);
/// The level must have been assembled.
void add_landmarks(LevelBuilder& builder);
/// Where an item at `origin` is picked up, once it has dropped.
[[nodiscard]] Box pickup_space(const EntityKeys& keys, glm::vec3 origin, const Collider& scene,
                               const Level& level);
void place_props(LevelBuilder& builder);

// In doors.cpp.
void add_door(LevelBuilder& builder, const EntityKeys& keys);
void add_button(LevelBuilder& builder, const EntityKeys& keys);
void add_plat(LevelBuilder& builder, const EntityKeys& keys);
void add_secret_door(LevelBuilder& builder, const EntityKeys& keys);
void link_doors(LevelBuilder& builder);

// In trains.cpp.
void add_train(LevelBuilder& builder, const EntityKeys& keys);
void add_path_corner(LevelBuilder& builder, const EntityKeys& keys);
void add_elevator(LevelBuilder& builder, const EntityKeys& keys);
void link_trains(LevelBuilder& builder);

// In spinners.cpp.
void add_rotating(LevelBuilder& builder, const EntityKeys& keys);
void add_bobbing(LevelBuilder& builder, const EntityKeys& keys);
void add_pendulum(LevelBuilder& builder, const EntityKeys& keys);

// In walls.cpp.
void add_wall(LevelBuilder& builder, const EntityKeys& keys);
void add_breakable(LevelBuilder& builder, const EntityKeys& keys);
void add_conveyor(LevelBuilder& builder, const EntityKeys& keys);
void add_ladder(LevelBuilder& builder, const EntityKeys& keys);
/// Gives each brush of a shape that flows an entity, and takes the solid ones out of the shape.
void add_currents(LevelBuilder& builder, const EntityKeys& keys, Shape& shape);
/// The level must have been assembled.
void face_ladders(LevelBuilder& builder);

// In effects.cpp.
void add_teleporter(LevelBuilder& builder, const EntityKeys& keys);
void add_push(LevelBuilder& builder, const EntityKeys& keys);
void add_velocity_pad(LevelBuilder& builder, const EntityKeys& keys);
void add_speed_change(LevelBuilder& builder, const EntityKeys& keys);
void add_hurt(LevelBuilder& builder, const EntityKeys& keys);
void add_gravity(LevelBuilder& builder, const EntityKeys& keys);
void add_friction(LevelBuilder& builder, const EntityKeys& keys);

// In course.cpp.
void add_course_mark(LevelBuilder& builder, const EntityKeys& keys);
void build_course(LevelBuilder& builder);

// In checks.cpp.
void warn_of_broken_links(LevelBuilder& builder);

}  // namespace strafelab
