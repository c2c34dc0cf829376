#pragma once

// What is needed to draw a map. A simulation does not use it.

#include "files/files.hpp"

#include <strafelab/collider.hpp>

#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace strafelab {

/// Whose conventions a map follows for textures and entities.
enum class Dialect : std::uint8_t { quake, quake2, quake3, half_life, source };

/// How a polygon is drawn.
enum class SurfaceKind : std::uint8_t {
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

/// Red, green and blue, as factors on a texture's stored bytes. 128 leaves it as it is.
using Light = glm::u8vec3;

/// Quake III stores a quarter of the light that is meant. What is too bright keeps its hue.
[[nodiscard]] inline Light quake3_light(glm::ivec3 stored) {
    const glm::ivec3 light = 2 * stored;
    return light * 255 / std::max({255, light.x, light.y, light.z});
}

struct Corner {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F};
    glm::vec2 uv{0.0F};
    glm::vec2 light_place{0.0F};  ///< Its lightmap coordinate, in samples: the first covers 0 to 1.
    Light light{128};             ///< For a polygon with no lightmap.
};

struct Lightmap {
    glm::ivec2 size{0};
    std::vector<Light> samples;  ///< Row by row. None if they are in an image beside the map.
};

/// Convex, and anticlockwise from the front.
struct Polygon {
    std::vector<Corner> corners;
    SurfaceKind kind = SurfaceKind::solid;
    Paint paint = Paint::none;
    Surface surface{};
    bool uv_in_texels = true;                 ///< Else in widths and heights of the texture.
    std::uint32_t texture = 0;                ///< An index into `RenderData::textures`.
    std::optional<std::uint32_t> lightmap{};  ///< An index into `RenderData::lightmaps`.
    float opacity = 1.0F;
    bool adds = false;  ///< Its colour is added to what lies behind.
};

/// An image of a mesh file, undecoded.
struct MeshImage {
    std::string name;
    std::string bytes;  ///< Empty if it could not be read.
};

/// How a mesh file says that a surface looks, besides its colour.
struct MeshMaterial {
    /// What the image's alpha means.
    enum class Alpha : std::uint8_t { none, holes, blended };

    std::optional<std::uint32_t> image{};  ///< An index into `RenderData::images`.
    Alpha alpha = Alpha::none;
    bool clamps = false;
    float opacity = 1.0F;
};

/// What the map file itself says about a texture. formats/textures finds its image.
struct TextureName {
    std::string name;          ///< In lower case; empty if the map does not have it.
    glm::ivec2 size{0};        ///< Its size in texels, if the map says.
    std::string mip_record{};  ///< The bytes of an image that is in the map, unchecked.
    std::optional<glm::vec3>
        colour{};  ///< Its mean sRGB colour from 0 to 1, if the map has only that.
    std::optional<MeshMaterial> material{};  ///< If set, `colour` multiplies its image.
    // These two are set when the level is built, from the polygons that it draws.
    bool is_drawn = false;
    bool is_sky = false;
};

struct RenderData {
    std::string source;  ///< The name of the map's file.
    Dialect dialect = Dialect::quake;
    bool is_mesh = false;
    std::vector<TextureName> textures;
    std::vector<Lightmap> lightmaps;
    std::vector<MeshImage> images;
    bool is_lit = false;  ///< The map has light of its own, as only a compiled one can.
    std::string wads;     ///< The world's list of WADs.
    std::string sky;      ///< The name of its sky box, in lower case.
    Files packed{};       ///< The files in a Source map's own zip.
    std::vector<std::vector<Polygon>> models;  ///< Numbered as the map's models are.
};

}  // namespace strafelab
