#pragma once

#include <strafelab/collider.hpp>
#include <strafelab/error.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace strafelab {

namespace detail {
struct BrushShape;
class BrushSet;
}  // namespace detail

/// A convex piece of the world.
class Brush {
public:
    /// Throws `Error` unless the box has volume and lies within 131072 units of the origin.
    [[nodiscard]] static Brush box(const Box& box, Contents contents = Contents::solid);

    /// The convex hull of some points. Throws `Error` as `box` does.
    [[nodiscard]] static Brush hull(const std::vector<glm::vec3>& points,
                                    Contents contents = Contents::solid);

    /// The same brush with this surface on every face. Throws `Error` for a friction out of range.
    [[nodiscard]] Brush with_surface(const Surface& surface) const;

    /// The same brush with a number of your choosing, which comes back as `Hit::body`.
    [[nodiscard]] Brush with_body(std::uint32_t body) const;

    // Never moved, so never left empty.
    Brush(const Brush&) = default;
    Brush& operator=(const Brush&) = default;

private:
    friend struct detail::BrushShape;
    explicit Brush(std::shared_ptr<const detail::BrushShape> shape);

    std::shared_ptr<const detail::BrushShape> shape_;
};

/// A collider made of brushes, which may overlap. It never changes once built, so any number of
/// threads may use one at the same time. Copies are cheap: they share the brushes.
class World final : public Collider {
public:
    /// Where two brushes are hit at the same moment, the earlier one in the list counts.
    explicit World(const std::vector<Brush>& brushes = {});
    World(const World&) = default;
    World& operator=(const World&) = default;

    [[nodiscard]] Hit sweep(const Sweep& sweep) const override;
    [[nodiscard]] Contents contents(glm::vec3 point, Margin margin) const override;
    [[nodiscard]] bool has_hulls() const override;

private:
    friend class detail::BrushSet;

    std::shared_ptr<const detail::BrushSet> brushes_;
};

}  // namespace strafelab
