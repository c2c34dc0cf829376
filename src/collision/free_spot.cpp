#include "collision/free_spot.hpp"

#include "base/box.hpp"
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

/// The nearest clear spot that `is_reached` accepts.
template <class Test>
std::optional<glm::vec3> search(const Collider& collider, glm::vec3 origin, const Box& box,
                                float reach, Test is_reached) {
    const glm::vec3 middle = on_grid(origin, eighth);
    if (is_clear(collider, middle, box)) {
        return middle;
    }
    float distance = eighth;
    while (distance <= reach) {
        for (const glm::vec3& direction : search_directions()) {
            const glm::vec3 spot = on_grid(middle + direction * distance, eighth);
            if (is_clear(collider, spot, box) && is_reached(spot)) {
                return spot;
            }
        }
        distance += std::max(eighth, distance / 4.0F);
    }
    return std::nullopt;
}

}  // namespace

bool is_in_solid(const Collider& collider, glm::vec3 origin, const Box& box, Margin margin) {
    return collider.sweep({origin, origin, box, Blockers::all, margin}).starts_solid;
}

bool is_clear(const Collider& collider, glm::vec3 origin, const Box& box) {
    // Quake II's margin is stricter, but only Quake's traces a compiled map's hulls.
    return !is_in_solid(collider, origin, box, Margin::quake2) &&
           !is_in_solid(collider, origin, box, Margin::quake);
}

std::optional<glm::vec3> nearest_free_spot(const Collider& collider, glm::vec3 origin,
                                           const Box& box, float reach) {
    std::optional<glm::vec3> first_found;
    // From inside a solid every place is as good as another.
    const bool is_buried = is_in_solid(collider, origin, {}, Margin::standard);
    const auto is_in_sight = [&](glm::vec3 spot) {
        first_found = first_found.value_or(spot);
        const Hit sight = collider.sweep({origin, spot, {}});
        return is_buried || sight.starts_solid || sight.fraction == 1.0F;
    };
    // On the grid, a box that rests on a floor touches it, and so would every place beside it.
    for (const glm::vec3 start : {origin, origin + eighth * upward}) {
        if (const auto in_sight = search(collider, start, box, reach, is_in_sight)) {
            return in_sight;
        }
    }
    return first_found;
}

std::optional<glm::vec3> nearest_way_out(const Collider& collider, glm::vec3 origin, const Box& box,
                                         float buried_reach) {
    // The part of the box that is still free must be able to slide there.
    const auto inset = [&box](float depth) {
        return grown(box, -glm::min(glm::vec3{depth}, 0.5F * extent(box)));
    };
    const auto slide = [&](const Box& core, float reach) {
        return search(collider, origin, box, reach, [&](glm::vec3 spot) {
            const Hit way = collider.sweep({origin, spot, core, Blockers::all, Margin::quake});
            return way.fraction == 1.0F;
        });
    };
    const float deepest = 0.5F * std::max(extent(box).x, extent(box).z);
    for (const float depth : {1.0F, 4.0F, 12.0F, deepest}) {
        if (is_clear(collider, origin, inset(depth))) {
            return slide(inset(depth), 2.0F * depth);
        }
    }
    return slide(inset(deepest), buried_reach);
}

}  // namespace strafelab
