#pragma once

// Divides a mesh into the pieces that hang together, and finds those that have an inside.

#include <strafelab/collider.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace strafelab {

/// Triangles that are joined edge to edge. Corners in the same place count as one.
struct Piece {
    Box bounds;
    /// It has no open edge, and is not wound inward all over, as a room's walls are.
    bool may_be_solid = false;
};

struct Pieces {
    std::vector<Piece> pieces;
    std::vector<std::uint32_t> of_triangle;  ///< The number of each triangle's piece.
};

/// The indices must be in range, and their points finite.
[[nodiscard]] Pieces pieces_of(std::span<const glm::vec3> points,
                               std::span<const std::uint32_t> indices);

/// Whether a ray straight up from `point` passes through the triangle. A ray that meets an edge or
/// a corner is taken to pass just beside it, so it crosses a closed surface the right number of
/// times.
[[nodiscard]] bool is_above(const std::array<glm::vec3, 3>& corners, glm::vec3 point);

}  // namespace strafelab
