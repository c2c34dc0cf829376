#include "render/lab_style.hpp"

#include "base/text.hpp"
#include "movement/rules/stance.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace strafelab {
namespace {

/// A value of `uv.x` that no map can reach. It tells the shaders to draw a ladder's rungs.
constexpr float rungs_mark = -1e6F;

constexpr std::uint32_t floor_hex = 0xC9C8C6;
constexpr std::uint32_t ramp_hex = 0xDCC795;
constexpr std::uint32_t clip_hex = 0xF0407A;
constexpr std::uint32_t trigger_hex = 0xFFB020;

Colour colour_of(Paint paint) {
    constexpr std::array<std::uint32_t, 11> paints{0x8AA8CE, 0xE2E4E8, 0x46536B, 0xF7913D,
                                                   0xF6CB4C, 0x74C77E, 0x3DBDB8, 0x4F92EA,
                                                   0x8F6BE8, 0xF2729B, 0x8DF5FF};
    return rgb(paints[static_cast<std::size_t>(paint)], paint == Paint::glow ? 0.0F : 1.0F);
}

/// Things that can be used get a colour that no paint has, and glow a little so that they show in
/// the dark.
std::optional<Colour> colour_of(Accent accent) {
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

bool is_course_zone(const Side& side) {
    return side.accent >= Accent::start && side.polygon.kind != SurfaceKind::solid;
}

/// A course zone glows from its foot and fades upward, so that a tall one hides nothing. Its top
/// stays, for a player who comes from above.
Colour zone_colour(Colour colour, float height, glm::vec3 normal) {
    constexpr float fade_height = 224.0F;
    return blend(colour, {glm::u8vec3{colour}, 0}, is_floor(normal) ? 0.5F : height / fade_height);
}

/// Overlapping brushes share planes, so an unpainted surface's colour may depend only on where it
/// is and which way it faces. Anything else would flicker.
Colour solid_colour(const Side& side, glm::vec3 normal) {
    const Colour ground = rgb(floor_hex);
    const Paint paint = side.polygon.paint == Paint::none && side.accent == Accent::mover
                            ? Paint::orange
                            : side.polygon.paint;
    if (paint == Paint::glow) {
        return colour_of(paint);
    }
    if (is_floor(normal)) {
        const Colour unpainted = normal.z > 0.99F ? ground : rgb(ramp_hex);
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

Colour side_colour(const Level& level, const Side& side, glm::vec3 normal) {
    const SurfaceKind kind = side.polygon.kind;
    const std::optional<Colour> accent = accent_colour(level, side);
    if (accent && kind != SurfaceKind::solid) {
        return {glm::u8vec3{*accent}, is_course_zone(side) ? 72 : 110};
    }
    switch (kind) {
    case SurfaceKind::sky:
        return {};
    case SurfaceKind::glass:
        return rgb(0xBFE6F5, 0.22F);
    case SurfaceKind::water:
        return rgb(0x1C9BC9, 0.58F);
    case SurfaceKind::slime:
        return rgb(0x5FB82E, 0.75F);
    case SurfaceKind::lava:
        return rgb(0xF2591D);
    case SurfaceKind::portal:
        return rgb(0x5B5BF0);
    case SurfaceKind::clip:
        return rgb(clip_hex, 0.2F);
    case SurfaceKind::trigger:
        return rgb(trigger_hex, 0.2F);
    case SurfaceKind::none:
    case SurfaceKind::solid:
        break;
    }
    return accent.value_or(solid_colour(side, normal));
}

void add_side(Triangles& triangles, const Level& level, const Side& side,
              std::span<const Corner> corners) {
    glm::vec3 normal{0.0F};
    for (const Corner& corner : corners) {
        normal += corner.normal;
    }
    normal = unit(normal);
    const Colour plain = side_colour(level, side, normal);
    const bool has_rungs = side.accent == Accent::ladder && std::abs(normal.z) < floor_limit;
    const auto vertex_at = [&](const Corner& corner) {
        const glm::vec3 at = corner.position;
        return Vertex{at, corner.normal,
                      has_rungs ? glm::vec2{rungs_mark, at.z} : grid_uv(at, normal),
                      is_course_zone(side)
                          ? zone_colour(plain, at.z - level.bodies[side.body].bounds.min.z, normal)
                          : plain};
    };
    for (std::size_t last = 2; last < corners.size(); ++last) {
        for (const std::size_t index : {std::size_t{0}, last - 1, last}) {
            triangles.push_back(vertex_at(corners[index]));
        }
    }
}

/// A mesh's triangle is solid from both sides, so both are drawn. Each is coloured by its own
/// slope.
void add_both_faces(Triangles& triangles, const Level& level, const Side& side) {
    const glm::vec3 a = side.polygon.corners[0].position;
    const glm::vec3 b = side.polygon.corners[1].position;
    const glm::vec3 c = side.polygon.corners[2].position;
    const glm::vec3 n = unit(glm::cross(b - a, c - a));
    add_side(triangles, level, side, std::array{Corner{a, n}, Corner{b, n}, Corner{c, n}});
    add_side(triangles, level, side, std::array{Corner{a, -n}, Corner{c, -n}, Corner{b, -n}});
}

}  // namespace

/// A door that wants a key has that key's colour.
std::optional<Colour> accent_colour(const Level& level, const Side& side) {
    const bool is_mover = side.accent == Accent::mover && side.polygon.kind == SurfaceKind::solid;
    if (const KeySet keys = is_mover ? level.owner_of(side.body).needs_keys : 0; keys != 0) {
        return Colour{glm::u8vec3{key_colour(level, keys)}, 170};
    }
    return colour_of(side.accent);
}

std::vector<LegendRow> legend_of(const Level& level, bool is_textured) {
    constexpr std::array<std::string_view, 10> meanings{
        "",       "door, lift or train", "button", "shoot it",   "conveyor",
        "ladder", "slick floor",         "start",  "checkpoint", "finish"};
    std::vector<LegendRow> rows{{rgb(clip_hex), "clip: an unseen wall"},
                                {rgb(trigger_hex), "trigger"}};
    if (!is_textured) {
        rows.insert(rows.end(), {{rgb(floor_hex), "floor"},
                                 {rgb(ramp_hex), "slope to walk up"},
                                 {colour_of(Paint::violet), "slope to surf"},
                                 {colour_of(Paint::none), "wall"}});
    }
    for (std::size_t index = is_textured ? 2 : 1; index < meanings.size(); ++index) {
        const auto accent = static_cast<Accent>(index);
        if (std::ranges::find(level.sides, accent, &Side::accent) != level.sides.end()) {
            rows.push_back({colour_of(accent).value_or(colour_of(Paint::orange)), meanings[index]});
        }
    }
    return rows;
}

Colour key_colour(const Level& level, KeySet keys) {
    const auto index = static_cast<std::size_t>(std::countr_zero(keys));
    const std::string_view name =
        index < level.keys.size() ? level.keys[index] : std::string_view{};
    for (const auto& [word, colour] :
         {std::pair{"silver", 0xDDE6F5U}, {"blue", 0x4F92EAU}, {"red", 0xF2456BU}}) {
        if (contains(name, word)) {
            return rgb(colour);
        }
    }
    return rgb(0xFFC229);
}

LabMaterial lab_material_of(const Level& level, const Side& side) {
    const SurfaceKind kind = side.polygon.kind;
    if (kind != SurfaceKind::solid && accent_colour(level, side)) {
        return LabMaterial::glass;
    }
    switch (kind) {
    case SurfaceKind::none:
    case SurfaceKind::solid:
        return side.body == 0 ? LabMaterial::solid : LabMaterial::moving_solid;
    case SurfaceKind::sky:
        return LabMaterial::sky;
    case SurfaceKind::glass:
        return LabMaterial::glass;
    case SurfaceKind::clip:
    case SurfaceKind::trigger:
        return LabMaterial::hidden;
    default:
        return LabMaterial::liquid;
    }
}

void add_lab_triangles(Triangles& triangles, const Level& level, const Side& side) {
    if (level.mesh_scale) {
        add_both_faces(triangles, level, side);
    } else {
        add_side(triangles, level, side, side.polygon.corners);
    }
}

}  // namespace strafelab
