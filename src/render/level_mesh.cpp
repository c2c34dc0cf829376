#include "render/level_mesh.hpp"

#include "movement/rules/stance.hpp"

#include <array>
#include <optional>

namespace strafelab {
namespace {

Colour colour_of(Paint paint) {
    constexpr std::array<std::uint32_t, 11> paints{0x8AA8CE, 0xE2E4E8, 0x46536B, 0xF7913D,
                                                   0xF6CB4C, 0x74C77E, 0x3DBDB8, 0x4F92EA,
                                                   0x8F6BE8, 0xF2729B, 0x8DF5FF};
    return rgb(paints[static_cast<std::size_t>(paint)], paint == Paint::glow ? 0.0F : 1.0F);
}

/// What can be used has a colour that no paint has, and glows a little so as to show in the dark.
std::optional<Colour> accent_colour(Accent accent) {
    switch (accent) {
    case Accent::button:
        return rgb(0x2BF06A, 0.55F);
    case Accent::shootable:
        return rgb(0xFF2E4D, 0.6F);
    case Accent::conveyor:
        return rgb(0x9AD42A);
    case Accent::ladder:
        return rgb(0xFFD21F, 0.75F);
    case Accent::slick:
        return rgb(0xA6F2FF, 0.7F);
    case Accent::start:
        return rgb(0x3DD68C);
    case Accent::checkpoint:
        return rgb(0xF6CB4C);
    case Accent::finish:
        return rgb(0xFF4FD8);
    case Accent::none:
    case Accent::mover:
        break;
    }
    return std::nullopt;
}

/// Overlapping brushes share planes, so an unpainted surface's colour may depend only on where it
/// is and which way it faces. Anything else would flicker.
Colour solid_colour(const Side& side, glm::vec3 normal) {
    const Colour ground = rgb(0xC9C8C6);
    const Paint paint = side.polygon.paint == Paint::none && side.accent == Accent::mover
                            ? Paint::orange
                            : side.polygon.paint;
    if (paint == Paint::glow) {
        return colour_of(paint);
    }
    if (is_floor(normal)) {
        const Colour unpainted = normal.z > 0.99F ? ground : rgb(0xDCC795);
        return paint == Paint::none
                   ? unpainted
                   : blend(ground, colour_of(paint), paint == Paint::dark ? 0.8F : 0.6F);
    }
    if (normal.z > 0.0F && !is_wall(normal)) {
        return colour_of(Paint::violet);
    }
    return paint == Paint::none && normal.z < -floor_limit ? rgb(0xB9BFCE) : colour_of(paint);
}

/// The grid is in world space, projected along the axis that the surface faces most.
glm::vec2 grid_uv(glm::vec3 position, glm::vec3 normal) {
    const glm::vec3 size = glm::abs(normal);
    if (size.z >= floor_limit || size.z > std::max(size.x, size.y) + 0.01F) {
        return {position.x, position.y};
    }
    return {size.x > size.y + 0.01F ? position.y : position.x, position.z};
}

std::pair<Triangles&, Colour> destination(LevelTriangles& all, const Side& side, glm::vec3 normal) {
    const Look look = side.polygon.look;
    const std::optional<Colour> accent = accent_colour(side.accent);
    if (accent && look != Look::solid) {
        const bool is_zone = side.accent >= Accent::start;
        return {all.glass, {glm::u8vec3{*accent}, is_zone ? 46 : 110}};
    }
    switch (look) {
    case Look::sky:
        return {all.sky, {}};
    case Look::glass:
        return {all.glass, rgb(0xBFE6F5, 0.22F)};
    case Look::water:
        return {all.liquid, rgb(0x1C9BC9, 0.58F)};
    case Look::slime:
        return {all.liquid, rgb(0x5FB82E, 0.75F)};
    case Look::lava:
        return {all.liquid, rgb(0xF2591D)};
    case Look::portal:
        return {all.liquid, rgb(0x5B5BF0)};
    case Look::clip:
        return {all.hidden, rgb(0xF0407A, 0.2F)};
    case Look::trigger:
        return {all.hidden, rgb(0xFFB020, 0.2F)};
    case Look::none:
    case Look::solid:
        break;
    }
    return {side.body != 0 ? all.moving : all.fixed, accent.value_or(solid_colour(side, normal))};
}

/// An octahedron around the eye, for where the level has no sky of its own.
void add_backdrop(Triangles& sky) {
    constexpr float radius = 1000.0F;
    for (unsigned octant = 0; octant < 8; ++octant) {
        std::array<Vertex, 3> corners{};
        for (unsigned axis = 0; axis < 3; ++axis) {
            corners[axis].position[static_cast<int>(axis)] =
                (octant >> axis & 1U) != 0 ? radius : -radius;
            corners[axis].part = -1.0F;
        }
        const bool faces_out = glm::dot(glm::cross(corners[0].position, corners[1].position),
                                        corners[2].position) > 0.0F;
        sky.insert(sky.end(), {corners[0], corners[faces_out ? 2 : 1], corners[faces_out ? 1 : 2]});
    }
}

}  // namespace

LevelTriangles triangles_of(const Level& level) {
    LevelTriangles all;
    for (const Side& side : level.sides) {
        const std::vector<Corner>& corners = side.polygon.corners;
        glm::vec3 normal{0.0F};
        for (const Corner& corner : corners) {
            normal += corner.normal;
        }
        normal = unit(normal);
        const auto [triangles, colour] = destination(all, side, normal);
        // Squeezed together, the grid's lines are a ladder's rungs.
        const glm::vec2 stretch =
            side.accent == Accent::ladder ? glm::vec2{0.0F, 5.0F} : glm::vec2{1.0F};
        const glm::vec2 shift{side.accent == Accent::ladder ? 20.0F : 0.0F, 0.0F};
        for (std::size_t last = 2; last < corners.size(); ++last) {
            for (const std::size_t index : {std::size_t{0}, last - 1, last}) {
                const Corner& corner = corners[index];
                triangles.push_back({corner.position, corner.normal,
                                     grid_uv(corner.position, normal) * stretch + shift, colour,
                                     static_cast<float>(side.body)});
            }
        }
    }
    add_backdrop(all.sky);
    return all;
}

}  // namespace strafelab
