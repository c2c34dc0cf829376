#pragma once

#include "formats/bsp/lumps.hpp"

#include <span>

namespace strafelab {

/// The control points of a compiled patch. It has an odd number of rows and of columns.
struct ControlGrid {
    std::size_t width = 0;
    std::vector<Corner> points;  ///< Row by row.
};

/// An upper bound on the number of cells in the patch's collision mesh.
[[nodiscard]] std::uint64_t most_collision_cells(const ControlGrid& patch);

/// Adds the triangles that a patch is drawn as. They take everything but their corners from
/// `style`.
void add_curve(std::vector<Polygon>& polygons, const ControlGrid& patch, const Polygon& style,
               const Lump& budget);

/// The triangles of a Source displacement. It has `side` rows of as many points.
[[nodiscard]] std::vector<Polygon> displacement_triangles(std::span<const Corner> grid,
                                                          std::size_t side, const Polygon& style);

/// The points of a displacement before they are moved, row by row. `corners` are the four of its
/// face, clockwise, and the one nearest to `start` comes first. Each point's `light_place` runs
/// from 0 to 1.
[[nodiscard]] std::vector<Corner> displacement_grid(std::vector<Corner> corners, glm::vec3 start,
                                                    std::size_t side);

/// Adds a triangle whose corners run clockwise.
void add_clockwise(std::vector<Polygon>& polygons, const Polygon& style, const Corner& a,
                   const Corner& b, const Corner& c);

}  // namespace strafelab
