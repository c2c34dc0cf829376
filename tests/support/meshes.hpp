#pragma once

// Triangles to stand on and run into.

#include "base/box.hpp"
#include "base/maths.hpp"

#include <strafelab/world.hpp>

#include <vector>

namespace strafelab::test {

struct Soup {
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> indices;

    /// A sheet through the points `at(0, 0)` to `at(columns, rows)`.
    template <class At>
    Soup& sheet(std::uint32_t columns, std::uint32_t rows, At at) {
        for (std::uint32_t row = 0; row <= rows; ++row) {
            for (std::uint32_t column = 0; column <= columns; ++column) {
                const auto last = static_cast<std::uint32_t>(points.size());
                points.push_back(at(static_cast<float>(column), static_cast<float>(row)));
                if (row > 0 && column > 0) {
                    const std::uint32_t above = last - columns - 1;
                    indices.insert(indices.end(),
                                   {above - 1, above, last, above - 1, last, last - 1});
                }
            }
        }
        return *this;
    }

    /// A flat one, from a corner along two steps.
    Soup& flat(glm::vec3 corner, glm::vec3 u, glm::vec3 v, std::uint32_t columns = 1,
               std::uint32_t rows = 1) {
        return sheet(columns, rows, [=](float i, float j) { return corner + i * u + j * v; });
    }

    Soup& box(const Box& box) {
        const glm::vec3 x{extent(box).x, 0, 0};
        const glm::vec3 y{0, extent(box).y, 0};
        const glm::vec3 z{0, 0, extent(box).z};
        flat(box.min, y, x).flat(box.min, x, z).flat(box.min, z, y);
        return flat(box.max, -x, -y).flat(box.max, -z, -x).flat(box.max, -y, -z);
    }

    [[nodiscard]] Mesh mesh() const { return {points, indices}; }
};

/// Rolling ground around `middle`, of slopes up to about 25 degrees.
inline Soup hills(float cell, std::uint32_t cells, glm::vec3 middle = zero_vector) {
    const float half = 0.5F * static_cast<float>(cells);
    return Soup{}.sheet(cells, cells, [=](float i, float j) {
        const float x = (i - half) * cell;
        const float y = (j - half) * cell;
        return middle + glm::vec3{x, y,
                                  40.0F * sin_cos(0.4F * x).sin * sin_cos(0.3F * y).cos +
                                      8.0F * sin_cos(0.9F * x + 0.8F * y).sin};
    });
}

}  // namespace strafelab::test
