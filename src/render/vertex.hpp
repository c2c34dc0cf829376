#pragma once

#include <glm/gtc/type_precision.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <vector>

namespace strafelab {

/// sRGB and alpha.
using Colour = glm::u8vec4;

/// From 0xRRGGBB.
[[nodiscard]] inline Colour rgb(std::uint32_t hex, float alpha = 1.0F) {
    return {hex >> 16U & 0xFFU, hex >> 8U & 0xFFU, hex & 0xFFU,
            glm::clamp(alpha, 0.0F, 1.0F) * 255.0F};
}

[[nodiscard]] inline Colour blend(Colour from, Colour to, float share) {
    return Colour{glm::mix(glm::vec4{from}, glm::vec4{to}, glm::clamp(share, 0.0F, 1.0F))};
}

/// The one vertex format. Each shader says what it does with `uv` and the alpha.
struct Vertex {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F, 0.0F, 1.0F};
    glm::vec2 uv{0.0F};
    Colour colour{0};
    glm::vec2 light_place{0.0F};
};

/// Three vertices each, anticlockwise from the front.
using Triangles = std::vector<Vertex>;

inline void add_quad(Triangles& triangles, const Vertex& a, const Vertex& b, const Vertex& c,
                     const Vertex& d) {
    triangles.insert(triangles.end(), {a, b, c, a, c, d});
}

}  // namespace strafelab
