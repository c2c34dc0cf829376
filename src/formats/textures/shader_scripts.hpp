#pragma once

// Quake III's shader scripts, as far as they say how a surface looks.

#include <glm/vec2.hpp>

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

enum class Factor : std::uint8_t {
    zero,
    one,
    own_colour,
    inverse_own_colour,
    own_alpha,
    inverse_own_alpha,
    colour_behind,
    inverse_colour_behind
};

/// What a surface's colour, and the colour behind it, are multiplied by before they are added.
struct Blend {
    Factor own = Factor::one;
    Factor behind = Factor::zero;

    bool operator==(const Blend&) const = default;
};

constexpr Blend opaque_blend{};
constexpr Blend adding_blend{Factor::one, Factor::one};
constexpr Blend alpha_blend{Factor::own_alpha, Factor::inverse_own_alpha};

/// How an image lies on its surface.
struct Drift {
    glm::vec2 scale{1.0F};
    glm::vec2 speed{0.0F};  ///< In images a second.
};

/// Which texels are holes, by their alpha.
enum class Holes : std::uint8_t { none, below_half, at_zero, from_half };

struct Stage {
    std::string image;  ///< A name that starts with `$` is not a file.
    Blend blend{};
    Holes holes = Holes::none;
    Drift drift{};
    bool is_mirrored = false;  ///< It shows the surroundings, and not the surface.
    bool is_still = true;
    bool is_lit = false;  ///< By the lightmap or the vertices.
    bool clamps = false;
};

struct Shader {
    std::vector<Stage> stages;
    std::string editor_image;
    std::string sky_box;
    bool is_sky = false;
    bool is_two_sided = false;
};

/// By name in lower case.
using Shaders = std::map<std::string, Shader, std::less<>>;

/// Adds the `wanted` shaders that the script defines and `shaders` lacks. It stops at an unbalanced
/// brace.
void read_shaders(std::string_view script, const std::set<std::string, std::less<>>& wanted,
                  Shaders& shaders);

}  // namespace strafelab
