#include "formats/bsp/curves.hpp"

#include "formats/bsp/models.hpp"

#include <glm/geometric.hpp>

#include <cassert>
#include <numeric>

namespace strafelab {
namespace {

/// For each quadratic span along the rows, the number of pieces needed so that none is more than
/// `slack` from the curve. Powers of two keep the cuts of patches that share an edge aligned.
std::vector<std::size_t> pieces_along_rows(const ControlGrid& patch, float slack,
                                           std::size_t most) {
    std::vector<std::size_t> pieces(patch.width / 2, 1);
    for (std::size_t row = 0; row < patch.points.size(); row += patch.width) {
        for (std::size_t span = 0; span < pieces.size(); ++span) {
            const Corner* p = &patch.points[row + 2 * span];
            const float bulge =
                glm::length(2.0F * p[1].position - p[0].position - p[2].position) / 4.0F;
            std::size_t& count = pieces[span];
            while (count < most && bulge >= slack * static_cast<float>(count * count)) {
                count *= 2;
            }
        }
    }
    return pieces;
}

std::size_t total_of(const std::vector<std::size_t>& pieces) {
    return std::accumulate(pieces.begin(), pieces.end(), std::size_t{0});
}

ControlGrid with_rows_as_columns(const ControlGrid& grid) {
    assert(!grid.points.empty());
    ControlGrid turned{grid.points.size() / grid.width};
    turned.points.reserve(grid.points.size());
    for (std::size_t column = 0; column < grid.width; ++column) {
        for (std::size_t at = column; at < grid.points.size(); at += grid.width) {
            turned.points.push_back(grid.points[at]);
        }
    }
    return turned;
}

Corner corner_on_span(const Corner* p, float t) {
    const auto blend = [t](auto a, auto b, auto c) {
        return (1.0F - t) * (1.0F - t) * a + 2.0F * t * (1.0F - t) * b + t * t * c;
    };
    const glm::vec3 light =
        blend(glm::vec3{p[0].light}, glm::vec3{p[1].light}, glm::vec3{p[2].light});
    return {blend(p[0].position, p[1].position, p[2].position),
            blend(p[0].normal, p[1].normal, p[2].normal), blend(p[0].uv, p[1].uv, p[2].uv),
            blend(p[0].light_place, p[1].light_place, p[2].light_place), Light{light + 0.5F}};
}

ControlGrid cut_along_rows(const ControlGrid& grid, const std::vector<std::size_t>& pieces) {
    ControlGrid cut{total_of(pieces) + 1};
    for (std::size_t row = 0; row < grid.points.size(); row += grid.width) {
        for (std::size_t span = 0; span < pieces.size(); ++span) {
            for (std::size_t i = 0; i < pieces[span]; ++i) {
                cut.points.push_back(
                    corner_on_span(&grid.points[row + 2 * span],
                                   static_cast<float>(i) / static_cast<float>(pieces[span])));
            }
        }
        cut.points.push_back(grid.points[row + grid.width - 1]);
    }
    return cut;
}

}  // namespace

std::uint64_t most_collision_cells(const ControlGrid& patch) {
    const auto cells = [](const ControlGrid& grid) {
        return std::uint64_t{total_of(pieces_along_rows(grid, 16.0F, 256))};
    };
    return cells(patch) * cells(with_rows_as_columns(patch));
}

void add_curve(std::vector<Polygon>& polygons, const ControlGrid& patch, const Polygon& style,
               const Lump& budget) {
    constexpr float slack = 2.0F;
    constexpr std::size_t most_pieces = 16;
    const std::vector<std::size_t> across = pieces_along_rows(patch, slack, most_pieces);
    const std::vector<std::size_t> down =
        pieces_along_rows(with_rows_as_columns(patch), slack, most_pieces);
    budget.spend(2 * polygon_cost(3) * total_of(across) * total_of(down));
    const ControlGrid grid = with_rows_as_columns(
        cut_along_rows(with_rows_as_columns(cut_along_rows(patch, across)), down));
    for (std::size_t at = 0; at + grid.width < grid.points.size(); ++at) {
        if ((at + 1) % grid.width != 0) {
            const Corner* upper = &grid.points[at];
            const Corner* lower = &grid.points[at + grid.width];
            add_clockwise(polygons, style, upper[0], lower[0], upper[1]);
            add_clockwise(polygons, style, upper[1], lower[0], lower[1]);
        }
    }
}

std::vector<Corner> displacement_grid(std::vector<Corner> corners, glm::vec3 start,
                                      std::size_t side) {
    const auto first = std::ranges::min_element(
        corners, {}, [start](const Corner& one) { return glm::distance(one.position, start); });
    std::rotate(corners.begin(), first, corners.end());
    std::vector<Corner> grid;
    grid.reserve(side * side);
    for (std::size_t k = 0; k < side * side; ++k) {
        const glm::vec2 at = glm::vec2{k % side, k / side} / static_cast<float>(side - 1);
        const auto blend = [&](auto Corner::*field) {
            return glm::mix(glm::mix(corners[0].*field, corners[1].*field, at.y),
                            glm::mix(corners[3].*field, corners[2].*field, at.y), at.x);
        };
        grid.push_back({blend(&Corner::position), glm::vec3{0.0F}, blend(&Corner::uv), at});
    }
    return grid;
}

std::vector<Polygon> displacement_triangles(std::span<const Corner> grid, std::size_t side,
                                            const Polygon& style) {
    std::vector<Polygon> triangles;
    for (std::size_t k = 0; k + side < grid.size(); ++k) {
        if ((k + 1) % side != 0) {
            const bool is_even = k % 2 == 0;
            add_clockwise(triangles, style, grid[k], grid[k + side],
                          grid[is_even ? k + side + 1 : k + 1]);
            add_clockwise(triangles, style, grid[is_even ? k : k + side], grid[k + side + 1],
                          grid[k + 1]);
        }
    }
    return triangles;
}

void add_clockwise(std::vector<Polygon>& polygons, const Polygon& style, const Corner& a,
                   const Corner& b, const Corner& c) {
    const glm::vec3 front = glm::cross(c.position - a.position, b.position - a.position);
    if (glm::length(front) < 1e-6F) {
        return;
    }
    Polygon& polygon = polygons.emplace_back(style);
    polygon.corners = {a, c, b};
    for (Corner& corner : polygon.corners) {
        corner.normal = glm::normalize(glm::length(corner.normal) > 0.01F ? corner.normal : front);
    }
}

}  // namespace strafelab
