#pragma once

#include "map/level.hpp"

#include <span>

namespace strafelab {

/// Where a mover is, and what it is about to do.
struct MoverState {
    float travelled = 0.0F;  ///< Units from its rest.
    bool outbound = false;   ///< Heading for, or staying at, its far end.
    bool ridden = false;
    float wait = 0.0F;  ///< Seconds left before it may go back.

    bool operator==(const MoverState&) const = default;
};

/// The offset from where it is drawn. It lies on Quake II's grid, so that a rider stays on it.
[[nodiscard]] glm::vec3 offset_of(const Mover& mover, const MoverState& state);

inline namespace with_movers {

/// A level's world together with its movers, as they stand. It refers to both of its arguments.
class Scene final : public Collider {
public:
    Scene(const Level& level, std::span<const MoverState> movers)
        : level_(level), movers_(movers) {}

    [[nodiscard]] Hit sweep(const Sweep& sweep) const override;
    [[nodiscard]] Contents contents(glm::vec3 point, Margin margin) const override;

    /// A sweep against one mover alone.
    [[nodiscard]] Hit sweep_mover(std::size_t index, const Sweep& sweep) const;

    /// A sweep against everything but one mover.
    [[nodiscard]] Hit sweep_past_mover(std::size_t index, const Sweep& sweep) const;

private:
    const Level& level_;
    std::span<const MoverState> movers_;
};

}  // namespace with_movers

}  // namespace strafelab
