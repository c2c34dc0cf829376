#include "collision/free_spot.hpp"

#include "base/maths.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace strafelab {
namespace {

/// The 26 neighbours of a cube: faces before edges before corners, and higher before lower.
const std::array<glm::vec3, 26>& search_directions() {
    static const std::array<glm::vec3, 26> directions = [] {
        std::array<glm::vec3, 26> all{};
        std::size_t count = 0;
        for (int axes = 1; axes <= 3; ++axes) {
            for (int cell = 26; cell >= 0; --cell) {
                const glm::ivec3 way{cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1};
                if (std::abs(way.x) + std::abs(way.y) + std::abs(way.z) == axes) {
                    all[count++] = way;
                }
            }
        }
        return all;
    }();
    return directions;
}

}  // namespace

bool is_in_solid(const Collider& collider, glm::vec3 origin, const Box& box, Margin margin) {
    return collider.sweep({origin, origin, box, Blockers::all, margin}).starts_solid;
}

bool is_clear(const Collider& collider, glm::vec3 origin, const Box& box) {
    return !is_in_solid(collider, origin, box, Margin::quake2);
}

std::optional<glm::vec3> nearest_free_spot(const Collider& collider, glm::vec3 origin,
                                           const Box& box, float reach) {
    const glm::vec3 middle = on_grid(origin, eighth);
    if (is_clear(collider, middle, box)) {
        return middle;
    }
    std::optional<glm::vec3> behind_wall;
    float distance = eighth;
    while (distance <= reach) {
        for (const glm::vec3& direction : search_directions()) {
            const glm::vec3 spot = on_grid(middle + direction * distance, eighth);
            if (!is_clear(collider, spot, box)) {
                continue;
            }
            const Hit sight = collider.sweep({origin, spot, {}});
            if (sight.starts_solid || sight.fraction == 1.0F) {
                return spot;
            }
            behind_wall = behind_wall.value_or(spot);
        }
        distance += std::max(eighth, distance / 4.0F);
    }
    return behind_wall;
}

}  // namespace strafelab
