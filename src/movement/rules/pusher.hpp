#pragma once

// A moving body against the player. Every move of the player here is swept, so none goes through
// a solid.

#include "collision/bodies.hpp"

#include <strafelab/movement.hpp>

#include <initializer_list>
#include <optional>

namespace strafelab {

/// The body that has carried the player through this tick.
struct Ride {
    BodyId body = 0;
    glm::vec3 velocity{0.0F};
};

/// One body's move in a straight line.
struct Slide {
    Pose from;
    Pose to;
    bool carries = false;  ///< The player stands on it.
    bool deflects = true;  ///< A player who is pushed into a surface goes along it.
};

/// One body's turn.
struct Swing {
    Hinge hinge;
    Pose from;
    Pose to;
    float degrees = 0.0F;  ///< From one to the other, whole turns included.
    bool carries = false;
};

enum class Outcome : std::uint8_t { missed, pushed, lifted, blocked };

/// The player's box against one body, and against all the rest.
class Pusher {
public:
    Pusher(const Box& box, Margin margin) : box_(box), margin_(margin) {}
    virtual ~Pusher() = default;

    // These two leave `origin` as it was if the outcome is `blocked`.
    Outcome slide(glm::vec3& origin, const Slide& slide) const;
    Outcome swing(glm::vec3& origin, const Swing& swing) const;

    /// Where a push by `way` ends, with up to `turns` turns along what is in the way.
    [[nodiscard]] glm::vec3 pushed(glm::vec3 origin, glm::vec3 way, int turns = 2) const;

private:
    /// Against the body alone, as it would stand in `pose`.
    [[nodiscard]] virtual Hit sweep_alone(const Pose& pose, const Sweep& sweep) const = 0;
    [[nodiscard]] virtual Hit sweep_rest(const Sweep& sweep) const = 0;

    [[nodiscard]] Hit sweep_body(const Pose& pose, glm::vec3 from, glm::vec3 to) const;
    [[nodiscard]] bool is_inside(const Pose& pose, glm::vec3 origin) const;
    [[nodiscard]] bool crosses(const Pose& pose, glm::vec3 from, glm::vec3 to) const;
    [[nodiscard]] std::optional<glm::vec3> way_out(const Pose& pose, glm::vec3 origin, float reach,
                                                   std::initializer_list<glm::vec3> ways) const;
    [[nodiscard]] float stride() const;
    [[nodiscard]] std::optional<glm::vec3> give_way(const Swing& swing, const Pose& pose,
                                                    glm::vec3 origin, glm::vec3 way) const;

    Box box_;
    Margin margin_;
};

/// To the nearest 1/128 unit, or 1/8 for a game that keeps to that grid. Adding such an offset to
/// a position is exact, so a rider never drifts into the floor.
[[nodiscard]] inline glm::vec3 in_steps(glm::vec3 offset, bool on_grid) {
    constexpr double no_fractions = 0x1.8p52;
    const double steps = on_grid ? 8.0 : 128.0;
    return ((glm::dvec3{offset} * steps + no_fractions) - no_fractions) * (1.0 / steps);
}

/// Ends a move from `start` on a free point of Quake II's grid, or takes it back and returns false.
bool land_on_grid(const Collider& collider, glm::vec3& origin, glm::vec3 start, const Box& box);

/// The same for a player whom a mover has carried. What the grid rounds away is added to the next
/// move, or a rider would drift across a turning floor.
bool land_rider_on_grid(const Collider& collider, Player& player, glm::vec3 start, const Box& box);

/// The player's velocity is counted from the floor, so it changes with the floor.
void change_rides(Player& player, glm::vec3 left, glm::vec3 boarded);

}  // namespace strafelab
