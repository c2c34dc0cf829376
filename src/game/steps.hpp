#pragma once

// The steps of a tick, in the order in which `play_tick` takes them, and what they share.

#include "game/context.hpp"
#include "movement/games/movers.hpp"

namespace strafelab {

// In pushing.cpp.

/// Lets the movers near the player take this tick's move, carrying or shoving. One that the player
/// cannot give way to stays where it was. `ride` becomes the body that has carried the player.
void move_bodies(TickContext& context, Ride& ride);

/// This tick's move of one of the level's bodies. The scene then shows the bodies up to that one as
/// moved.
[[nodiscard]] BodyMove begin_move(TickContext& context, BodyId body);

/// Moves the player as far as the world allows, by what `velocity` covers in this tick.
void carry_player(TickContext& context, glm::vec3 velocity);

/// Whether a player or a crate would be inside a body that had this pose.
[[nodiscard]] bool is_in_the_way(const TickContext& context, BodyId body, const Pose& pose);

// In clock.cpp.

void start_clock(TickContext& context);
/// Adds this tick to a clock that is running, or starts one that waits for the first move.
void run_clock(Course& course, const Race& race, const Input& input, float dt, GameEvents& events);

/// Starts a clock that waits for the start to be left. This tick's zones must have been touched.
void start_clock_on_leaving(TickContext& context);

// In walking.cpp.

/// Makes the player's own move for the tick, with the effects of zones and of any ride, and tells
/// the entities that the player bumps.
void move_player(TickContext& context, const Command& command, const Ride& ride);

/// Flies where the view points, through anything.
void fly(Player& player, const Command& command, float dt);

// In touching.cpp.

/// Triggers the zones that the player touched on the way from `from`, and brings back a player who
/// has died or fallen out of the world.
void touch_zones(TickContext& context, const glm::vec3& from, const Command& command);

// shooting.hpp has the last steps, which fire and move missiles.

// In placing.cpp. None of these leaves the player in solid.

/// Moves a player who is in solid to the nearest free spot.
void free_player(TickContext& context);

/// Puts the player at a spot, at rest.
void place_player(TickContext& context, const Spot& spot);

/// Teleports the player, who keeps their velocity and their view.
void move_keeping_speed(TickContext& context, glm::vec3 origin);

/// Puts the player at the spawn point in use, at rest.
void respawn(TickContext& context);

/// The same, at the last checkpoint or stage passed or else at the course's start or the spawn
/// point.
void return_to_course(TickContext& context);

/// After a deadly fall: to the course if the clock is running, and else to the spawn point.
void recover_player(TickContext& context);

// In game.cpp.

/// Gives the entities and crates the state that they have when the level starts.
void start_level(TickContext& context);

/// Replaces all the dynamic bodies by the level's crates, where they start.
void add_crates(Dynamics& dynamics, const Level& level);

/// Gives a game's one player a dynamic body, if there are crates to meet.
void add_own_body(GameState& state, TickContext& context);

/// Gives an entity the state that it has when the level starts.
void reset_entity(const EntityRef& self);

}  // namespace strafelab
