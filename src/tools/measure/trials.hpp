#pragma once

// Standard manoeuvres on a floor at z = 0. They run along +x at negative x, since Quake II's grid
// makes the direction matter.

#include <strafelab/movement.hpp>
#include <strafelab/world.hpp>

#include <glm/vec2.hpp>

#include <optional>
#include <vector>

namespace strafelab {

/// Something that does not happen within this many seconds is taken never to happen.
constexpr float patience = 60.0F;

using Curve = std::vector<glm::vec2>;

struct Sprint {
    Player player;  ///< At top speed.
    float top_speed = 0.0F;
    /// To come within 0.01% of top speed; none if the speed never settles.
    std::optional<float> time;
    Curve speeds;  ///< Seconds and units/s.
};

struct Stop {
    std::optional<float> time;
    std::optional<float> distance;
    Curve speeds;
};

struct Leap {
    std::optional<float> height;
    std::optional<float> time;
    Curve path;  ///< Distance and height.
};

/// For trials that may turn any way.
[[nodiscard]] const World& open_floor();

[[nodiscard]] Player standing_player(const Settings& settings);

/// Holds forward from rest.
[[nodiscard]] Sprint sprint(const Settings& settings);

// The top speed from rest with crouch held, and along a ledge with the player's middle past it.
[[nodiscard]] float crouching_speed(const Settings& settings);
[[nodiscard]] float speed_beside_drop(const Settings& settings);

/// Lets go of the keys.
[[nodiscard]] Stop stop(const Settings& settings, const Sprint& from);

/// Jumps, holding forward if `player` is moving.
[[nodiscard]] Leap leap(const Settings& settings, const Player& player);

// The limits of what can be crossed or climbed at top speed, to 1/8 unit.
[[nodiscard]] std::optional<float> widest_gap(const Settings& settings, const Sprint& run_up);
[[nodiscard]] std::optional<float> highest_step(const Settings& settings, const Sprint& run_up);
[[nodiscard]] std::optional<float> highest_ledge(const Settings& settings, const Sprint& run_up);

/// Degrees to the wall, and the share of 500 units/s that is left after flying into it.
[[nodiscard]] Curve wall_curve(const Settings& settings);

}  // namespace strafelab
