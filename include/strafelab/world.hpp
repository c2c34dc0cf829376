#pragma once

#include <strafelab/collider.hpp>
#include <strafelab/error.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace strafelab {

namespace detail {
struct BrushShape;
struct MeshShape;
class MeshSet;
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

/// Triangles, which are solid from both sides and have no thickness. They need not be welded or
/// closed, and may cross. A closed piece is solid inside, unless it is a room: one that is wound
/// inward, or has something in it, or is the whole world. docs/library.md has the rule, under
/// "Closed meshes". A mesh never changes once built. Copies are cheap: they share the triangles.
class Mesh {
public:
    /// Each three `indices` into `points` are a triangle; one without area is skipped. Throws
    /// `Error` for an index that is out of range or left over, and for a corner that is not a
    /// number or not within 131072 units of the origin.
    Mesh(std::span<const glm::vec3> points, std::span<const std::uint32_t> indices);

    /// The same mesh with this surface all over. Throws `Error` for a friction out of range.
    [[nodiscard]] Mesh with_surface(const Surface& surface) const;

    /// The same mesh with a number of your choosing, which comes back as `Hit::body`.
    [[nodiscard]] Mesh with_body(std::uint32_t body) const;

    // Never moved, so never left empty.
    Mesh(const Mesh&) = default;
    Mesh& operator=(const Mesh&) = default;

private:
    friend class detail::MeshSet;

    std::shared_ptr<const detail::MeshShape> shape_;
    Surface surface_{};
    std::uint32_t body_ = 0;
};

/// A collider made of brushes and meshes, which may overlap. It never changes once built, so any
/// number of threads may use one at the same time. Copies are cheap: they share what it holds.
class World final : public Collider {
public:
    /// Where two brushes are hit at the same moment, the earlier one in the list counts.
    explicit World(const std::vector<Brush>& brushes = {});
    explicit World(const std::vector<Brush>& brushes, const std::vector<Mesh>& meshes);

    // Never moved, so never left empty.
    World(const World&) = default;
    World& operator=(const World&) = default;

    [[nodiscard]] Hit sweep(const Sweep& sweep) const override;
    [[nodiscard]] Contents contents(glm::vec3 point, Margin margin) const override;
    [[nodiscard]] bool has_hulls() const override;

private:
    friend class detail::BrushSet;

    [[nodiscard]] const detail::BrushSet* world_brush_set() const override {
        return brushes_.get();
    }

    std::shared_ptr<const detail::BrushSet> brushes_;
};

}  // namespace strafelab
