#pragma once

// Movers against the player. Every move of the player here is swept, so none goes through a solid.

#include "game/works.hpp"

namespace strafelab {

/// The body that has carried the player through this tick.
struct Ride {
    BodyId body = 0;
    glm::vec3 velocity{0.0F};
};

/// Lets the movers near the player take this tick's move, carrying or shoving. One that the player
/// cannot give way to stays where it was.
Ride move_bodies(Works& works);

/// One body's move in a straight line.
struct Slide {
    BodyId body = 0;
    Pose from;
    Pose to;
    bool carries = false;  ///< The player stands on it.
    bool deflects = true;  ///< A player who is pushed into a surface goes along it.
};

enum class Outcome : std::uint8_t { missed, pushed, lifted, blocked };

/// Leaves the player where they were if the outcome is `blocked`.
Outcome push_player(Works& works, const Slide& slide);

/// Moves the player as far as the world allows, by what `velocity` covers in this tick.
void carry_player(Works& works, glm::vec3 velocity);

/// Whether the player would be inside a body that had this pose.
[[nodiscard]] bool is_in_the_way(const Works& works, BodyId body, const Pose& pose);

}  // namespace strafelab
