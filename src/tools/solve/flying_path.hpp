#pragma once

// Finds the way that a player who could fly, and pass through gates, would take to a space that no
// real one has reached. What lies on that way tells why.

#include "tools/solve/explorer.hpp"

namespace strafelab {

struct Waypoint {
    enum class Footing : std::uint8_t { floor, water, lava, slime, hurt, air };

    glm::vec3 origin{0.0F};
    Footing footing = Footing::air;
    /// An obstacle that is here, or that could carry the player from here.
    EntityId obstacle = no_entity;
    EntityId hurt = no_entity;  ///< A trigger that kills.
};

struct FlyingPath {
    /// From a place that the explorer has been to, along floors where it can. Empty if none is
    /// found.
    std::vector<Waypoint> path;
    bool is_walled_in = false;  ///< All the space around the goal was searched.
};

[[nodiscard]] FlyingPath flying_path_to(const Box& goal, const Explorer& explorer);

}  // namespace strafelab
