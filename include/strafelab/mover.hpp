#pragma once

#include <strafelab/movement.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace strafelab {

namespace detail {
struct BodyShape;
class MoverScene;
}  // namespace detail

/// Where a shape stands: turned about its own (0, 0, 0), and then moved. Every number must be
/// finite.
struct Placement {
    glm::vec3 position{0.0F};          ///< Units.
    glm::vec3 axis{0.0F, 0.0F, 1.0F};  ///< Of any length; zero is no turn.
    float degrees = 0.0F;              ///< Right-handed: about +z, as yaw is.

    bool operator==(const Placement&) const = default;
};

/// A lift, a door, a turntable or a crate: a shape that you move, and that carries and pushes
/// players. As a `Collider` it stands at `to`. Copies are cheap: they share the shape.
class Mover final : public Collider {
public:
    /// Every hit on it has this `body`, which no other thing may have. Throws `Error` for 0.
    Mover(std::uint32_t body, const World& shape, const Placement& placement = {});

    /// The same for a shape in your own engine, which answers in its own space and must outlive
    /// this. When it is turned, it is asked about a box that encloses the player's turned one.
    Mover(std::uint32_t body, const Collider& shape, const Placement& placement = {});
    Mover(std::uint32_t body, const Collider&& shape, const Placement& placement = {}) = delete;

    // Never moved, so never left empty.
    Mover(const Mover&) = default;
    Mover& operator=(const Mover&) = default;

    /// Sets where the next tick takes it. Call it before every tick, also when it stands still.
    void move_to(const Placement& placement) {
        from = to;
        to = placement;
    }

    [[nodiscard]] std::uint32_t body() const { return body_; }

    [[nodiscard]] Hit sweep(const Sweep& sweep) const override;
    [[nodiscard]] Contents contents(glm::vec3 point, Margin margin) const override;

    /// The next tick takes it from `from` to `to`, and turns it the short way round. These two are
    /// all its state. To put it elsewhere without pushing anybody, set both.
    Placement from;
    Placement to;

private:
    friend class detail::MoverScene;

    std::uint32_t body_;
    std::shared_ptr<const detail::BodyShape> shape_;
    float radius_;  ///< How far the shape reaches from `Placement::position`.
};

/// Plays one tick among movers, which `still` must not hold too. First each one in turn carries or
/// pushes the player, and never through a solid. One that the player cannot give way to stays at
/// `from` for this tick, and the first such is named in `Events::squeezed_by`. On a mover,
/// `Player::velocity` is relative to it. This allocates nothing and touches nothing but `player`.
Events step(Player& player, const Command& command, const Settings& settings, const Collider& still,
            std::span<const Mover> movers);

}  // namespace strafelab
