#pragma once

// What a map looks like, which a simulation has no use for.

#include <strafelab/collider.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace strafelab {

/// How a polygon is drawn.
enum class Look : std::uint8_t {
    none,
    solid,
    sky,
    glass,
    water,
    slime,
    lava,
    portal,
    clip,
    trigger
};

/// The colours that a mapper can ask for, with a texture called `lab/NAME`. `none` is by slope.
enum class Paint : std::uint8_t {
    none,
    white,
    dark,
    orange,
    yellow,
    green,
    teal,
    blue,
    violet,
    pink,
    glow
};

struct Corner {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};
    glm::vec2 uv{0.0F};
};

/// Convex, and anticlockwise from the front.
struct Polygon {
    std::vector<Corner> corners;
    Look look = Look::solid;
    Paint paint = Paint::none;
    Surface surface{};
    bool uv_in_texels = true;   ///< Else in widths and heights of the texture.
    std::uint32_t texture = 0;  ///< Its place in `Looks::textures`.
};

struct Looks {
    std::vector<std::string> textures;         ///< Names, in lower case.
    std::vector<std::vector<Polygon>> models;  ///< Numbered as the map's models are.
};

}  // namespace strafelab
