#include "formats/mesh/start.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "collision/polyhedron.hpp"
#include "movement/rules/stance.hpp"

#include <strafelab/movement.hpp>

#include <glm/vec2.hpp>

#include <algorithm>
#include <cassert>
#include <vector>

namespace strafelab {
namespace {

constexpr int columns_a_side = 15;

/// Where a vertical line passes through a triangle.
struct FloorCrossing {
    float height = 0.0F;
    bool faces_up = false;
};

struct Column {
    glm::vec2 place{0.0F};
    std::vector<FloorCrossing> storeys{};
};

void cross_column(Column& column, std::span<const glm::vec3> corners) {
    constexpr std::size_t most_storeys = 256;
    glm::dvec3 weights{0.0};
    for (int i = 0; i < 3; ++i) {
        const auto from_column = [&](int corner) {
            return glm::dvec2{corners[static_cast<std::size_t>(corner % 3)]} -
                   glm::dvec2{column.place};
        };
        weights[i] = from_column(i + 1).x * from_column(i + 2).y -
                     from_column(i + 1).y * from_column(i + 2).x;
    }
    const double area = weights.x + weights.y + weights.z;
    if (area != 0.0 && glm::all(glm::greaterThanEqual(weights / area, glm::dvec3{0.0})) &&
        column.storeys.size() < most_storeys) {
        const double height =
            glm::dot(weights / area, glm::dvec3{corners[0].z, corners[1].z, corners[2].z});
        column.storeys.push_back({static_cast<float>(height), area > 0.0});
    }
}

std::vector<Column> columns_through(std::span<const glm::vec3> points, const Box& bounds) {
    const glm::vec2 low{bounds.min};
    const glm::vec2 spacing = glm::max(glm::vec2{extent(bounds)} / float{columns_a_side}, 1e-3F);
    std::vector<Column> columns;
    columns.reserve(std::size_t{columns_a_side} * columns_a_side);
    for (int i = 0; i < columns_a_side * columns_a_side; ++i) {
        columns.push_back(
            {low + spacing * (glm::vec2{i % columns_a_side, i / columns_a_side} + 0.5F)});
    }
    for (; !points.empty(); points = points.subspan(3)) {
        const auto in_columns = [&](glm::vec3 point) {
            return (glm::vec2{point} - low) / spacing - 0.5F;
        };
        const glm::ivec2 first{
            glm::ceil(in_columns(glm::min(glm::min(points[0], points[1]), points[2])))};
        const glm::ivec2 last{
            glm::floor(in_columns(glm::max(glm::max(points[0], points[1]), points[2])))};
        for (int y = first.y; y <= std::min(last.y, columns_a_side - 1); ++y) {
            for (int x = first.x; x <= std::min(last.x, columns_a_side - 1); ++x) {
                const int index = y * columns_a_side + x;
                cross_column(columns[static_cast<std::size_t>(index)], points.first(3));
            }
        }
    }
    for (Column& column : columns) {
        std::ranges::stable_sort(column.storeys, {}, &FloorCrossing::height);
    }
    return columns;
}

/// The lowest floor with room to stand. Under the back of a face, a player is inside something.
std::optional<glm::vec3> footing_in(const Column& column, const World& world, bool trusts_winding) {
    const Box box = player_box({}, false);
    for (const FloorCrossing& floor : column.storeys) {
        const auto roof =
            std::ranges::find_if(column.storeys, [&floor](const FloorCrossing& other) {
                return other.height > floor.height + 1.0F;
            });
        if (trusts_winding &&
            (!floor.faces_up || (roof != column.storeys.end() && roof->faces_up))) {
            continue;
        }
        // Beside a wall the box fits only off centre. It still covers the column, so it cannot end
        // up wholly inside something.
        const float shift = box.max.x - 1.0F;
        for (const float x : {0.0F, shift, -shift}) {
            for (const float y : {0.0F, shift, -shift}) {
                // High enough for the box to clear a slope.
                const glm::vec3 above{column.place + glm::vec2{x, y},
                                      floor.height + origin_height + extent(box).x};
                const Hit hit = world.sweep({above, above - (extent(box).x + 1.0F) * upward, box});
                if (!hit.starts_solid && is_floor(hit.normal)) {
                    return hit.end - origin_height * upward;
                }
            }
        }
    }
    return std::nullopt;
}

}  // namespace

bool has_ground_below(const World& world, glm::vec3 feet) {
    const glm::vec3 origin = feet + (origin_height + 1.0F) * upward;
    const Hit hit = world.sweep({origin, {feet.x, feet.y, -world_limit}, player_box({}, false)});
    return hit.starts_solid || hit.fraction < 1.0F;
}

std::optional<glm::vec3> find_footing(const World& world, std::span<const glm::vec3> points) {
    assert(points.size() % 3 == 0);
    Box bounds = no_box();
    for (const glm::vec3& point : points) {
        bounds = united(bounds, {point, point});
    }
    const std::vector<Column> columns = columns_through(points, bounds);
    std::vector<glm::vec3> places;
    for (const bool trusts_winding : {true, false}) {
        for (const Column& column :
             places.empty() ? std::span{columns} : std::span<const Column>{}) {
            if (const std::optional<glm::vec3> feet = footing_in(column, world, trusts_winding)) {
                places.push_back(*feet);
            }
        }
    }
    if (places.empty()) {
        return std::nullopt;
    }
    std::ranges::stable_sort(places, {}, [](glm::vec3 place) { return place.z; });
    // The lowest floor of some size: neither the tops of walls, nor the bottom of a small pit.
    constexpr float same_floor = 24.0F;
    const float height = places[places.size() / 20].z;
    return *std::ranges::min_element(places, {}, [&](glm::vec3 place) {
        return std::pair{std::abs(place.z - height) > same_floor,
                         horizontal_length(place - centre(bounds)) +
                             8.0F * std::abs(place.z - height)};
    });
}

}  // namespace strafelab
