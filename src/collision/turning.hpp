#pragma once

#include "base/maths.hpp"
#include "collision/packed_brush.hpp"

#include <strafelab/world.hpp>

#include <glm/mat3x3.hpp>

#include <span>
#include <vector>

namespace strafelab {

[[nodiscard]] inline glm::mat3 matrix_of(const Turn& turn) {
    return {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1})};
}

/// A brush that can be turned. The player's box stays upright, so a turned brush needs new bounds
/// and new bevels, which are found from its corners and edges.
class TurnableBrush {
public:
    TurnableBrush(const Brush& brush, glm::vec3 pivot);

    /// How many blocks of planes `place` may need.
    [[nodiscard]] std::size_t blocks() const { return (faces_.size() + 6 * edges_.size() + 3) / 4; }

    /// Gives `brush` the bounds and planes that it has when turned, with its pivot at `pivot`.
    void place(PackedBrush& brush, std::span<PlaneBlock> room, const glm::mat3& turned,
               glm::vec3 pivot) const;

private:
    struct Face {
        glm::vec3 normal;
        bool slick;
    };
    class Placer;

    std::vector<glm::vec3> corners_;  ///< From the pivot.
    std::vector<glm::vec3> edges_;    ///< One unit vector for each direction.
    std::vector<Face> faces_;
};

}  // namespace strafelab
