#pragma once

#include "collision/turning.hpp"

#include <strafelab/world.hpp>

#include <glm/mat3x3.hpp>

#include <optional>
#include <vector>

namespace strafelab {

class Mover;

namespace detail {
class MoverShape;
}  // namespace detail

/// A shape's own axes and origin, in the world.
struct ShapeFrame {
    glm::mat3 turned{1.0F};
    glm::vec3 position{0.0F};
};

/// A collider that can be swept in any frame. It never changes, so threads may share one.
class detail::MoverShape {
public:
    explicit MoverShape(const World& world);
    /// It refers to the collider.
    explicit MoverShape(const Collider& collider) : foreign_(&collider) {}

    [[nodiscard]] static const MoverShape& of(const Mover& mover);

    /// Whether it may come into `space` while its origin is within `origins`, however it is turned.
    [[nodiscard]] bool may_reach(const Box& origins, const Box& space) const;

    [[nodiscard]] Hit sweep(const ShapeFrame& frame, const Sweep& sweep) const;
    [[nodiscard]] Contents contents(const ShapeFrame& frame, glm::vec3 point, Margin margin) const;

private:
    [[nodiscard]] const Collider& collider() const {
        return foreign_ != nullptr ? *foreign_ : world_;
    }
    /// All but its meshes.
    [[nodiscard]] Hit sweep_solids(const ShapeFrame& frame, const Sweep& sweep) const;
    [[nodiscard]] Hit sweep_outlines(const ShapeFrame& frame, const Sweep& sweep,
                                     const Box& own_space) const;

    World world_;
    const Collider* foreign_ = nullptr;
    std::optional<float> radius_;  ///< How far from its origin it reaches, if that is known.
    std::vector<TurnableBrush>
        outlines_;  ///< Of each brush; none unless the shape is all of those.
};

}  // namespace strafelab
