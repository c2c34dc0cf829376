#pragma once

// One moving body against the player. Every move of the player here is swept, so none goes through
// a solid.

#include "collision/scene.hpp"

#include <strafelab/movement.hpp>

#include <initializer_list>
#include <optional>

namespace strafelab {

/// What a body does in one tick: it slides from the offset of `from` to that of `to`, and then
/// turns.
struct BodyMove {
    PosedBody from;
    PosedBody to;
    Hinge hinge{};         ///< In the world, after the slide. Its axis is zero if there is no turn.
    float degrees = 0.0F;  ///< The whole turn, which may be more than a full circle.
    /// The body's rotation in `to` is `end_degrees` about the hinge, after `base` if there is one.
    float end_degrees = 0.0F;
    std::optional<glm::mat3> base{};
};

enum class Outcome : std::uint8_t { missed, pushed, lifted, blocked };

/// Moves the player's box out of the way of one body of a scene, or along with it.
class Pusher {
public:
    /// With `body` 0, only `pushed` may be called.
    Pusher(const CollisionScene& scene, BodyIndex body, const Box& box, Margin margin)
        : scene_(scene), body_(body), box_(box), margin_(margin) {}

    /// Leaves `origin` as it was if the outcome is `blocked`. `carries` says that the player stands
    /// on the body.
    Outcome move(glm::vec3& origin, const BodyMove& move, bool carries);

    /// Where a push by `way` ends, after sliding along whatever else is in the way.
    [[nodiscard]] glm::vec3 pushed(glm::vec3 origin, glm::vec3 way) const;

    /// The last face of the body that a sweep hit, which is the one that has pushed.
    [[nodiscard]] const Contact& face() const { return face_; }

private:
    Outcome slide(glm::vec3& origin, const PosedBody& from, const PosedBody& to, bool carries);
    Outcome swing(glm::vec3& origin, const PosedBody& from, const BodyMove& move, bool carries);
    [[nodiscard]] Hit sweep_body(const PosedBody& body, glm::vec3 from, glm::vec3 to,
                                 Margin margin);
    [[nodiscard]] bool is_inside(const PosedBody& body, glm::vec3 origin);
    [[nodiscard]] std::optional<glm::vec3> way_out(const PosedBody& body, glm::vec3 origin,
                                                   float reach,
                                                   std::initializer_list<glm::vec3> ways);
    [[nodiscard]] float stride() const;
    [[nodiscard]] std::optional<glm::vec3> give_way(const PosedBody& body, const Hinge& hinge,
                                                    bool carries, glm::vec3 origin, glm::vec3 way);

    const CollisionScene& scene_;
    BodyIndex body_;
    Box box_;
    Margin margin_;
    Contact face_;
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

/// The player's velocity is relative to the floor, so a change of floor changes it.
void change_rides(Player& player, glm::vec3 left, glm::vec3 boarded);

}  // namespace strafelab
