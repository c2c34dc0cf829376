#pragma once

#include "collision/contents.hpp"
#include "collision/polyhedron.hpp"

#include <strafelab/world.hpp>

#include <glm/vec4.hpp>

#include <array>
#include <vector>

namespace strafelab {

/// A brush as sweeps need it. Moving these planes out by a box gives exactly the space that the
/// box cannot enter; the face planes alone would make sharp corners reach too far.
struct detail::BrushShape {
    Box bounds;                     ///< The six planes that face along an axis.
    std::vector<glm::vec4> planes;  ///< Normal and distance of the other faces and edge bevels.
    std::size_t faces = 0;          ///< How many of `planes` are faces. They come first.
    Contents contents = Contents::solid;
    bool ladder = false;
    /// For +x, +y, +z, -x, -y and -z, and then for each of `planes`. Empty if none is.
    std::vector<bool> slick{};
    BrushKind kind = BrushKind::plain;
    float friction = 1.0F;
    std::uint32_t body = 0;

    [[nodiscard]] bool is_slick(std::size_t plane) const {
        return plane < slick.size() && slick[plane];
    }

    [[nodiscard]] static Brush wrap(BrushShape shape);
    [[nodiscard]] static const BrushShape& of(const Brush& brush) { return *brush.shape_; }
};

/// How a brush's surfaces behave.
struct SurfaceFlags {
    bool ladder = false;
    /// For each plane that the solid was cut from; empty if none is. Bevels copy the first.
    std::vector<bool> slick{};
};

constexpr float greatest_friction = 100.0F;

/// Throws `Error` if the surface's friction is out of range.
void check_surface(const Surface& surface);

/// `solid` must have no flaw.
[[nodiscard]] Brush make_brush(const Polyhedron& solid, Contents contents,
                               const SurfaceFlags& marks = {});

/// A box that is solid and may lie anywhere.
[[nodiscard]] Brush solid_box(const Box& box);

[[nodiscard]] Brush moved(const Brush& brush, glm::vec3 offset);
[[nodiscard]] Brush with_contents(const Brush& brush, Contents contents);
[[nodiscard]] Brush as_stand_in(const Brush& brush);
[[nodiscard]] Brush without_marks(const Brush& brush);

/// Whether it is a ladder, or slick anywhere.
[[nodiscard]] inline bool has_marks(const Brush& brush) {
    const detail::BrushShape& shape = detail::BrushShape::of(brush);
    return shape.ladder || !shape.slick.empty();
}

[[nodiscard]] inline Contents contents_of(const Brush& brush) {
    return detail::BrushShape::of(brush).contents;
}

[[nodiscard]] Box bounds_of(std::span<const Brush> brushes);

[[nodiscard]] inline const Box& bounds_of(const Brush& brush) {
    return detail::BrushShape::of(brush).bounds;
}

/// The faces of a box.
[[nodiscard]] std::array<Plane, 6> box_planes(const Box& box);

/// Its bounds, and then its other faces.
[[nodiscard]] std::vector<Plane> face_planes(const Brush& brush);

}  // namespace strafelab
