#pragma once

#include <glm/vec3.hpp>

#include <cstdint>

namespace strafelab {

static_assert(
    sizeof(glm::vec3) == 3 * sizeof(float),
    "strafelab needs GLM's packed vectors: do not set GLM_FORCE_DEFAULT_ALIGNED_GENTYPES");

namespace detail {
class BrushSet;
}  // namespace detail

// Later releases may add values to any enum of this library, after those that it has.

/// An axis-aligned box, in units.
struct Box {
    glm::vec3 min{0.0F};
    glm::vec3 max{0.0F};
};

/// What fills a piece of space.
enum class Contents : std::uint8_t {
    empty,
    water,
    slime,
    lava,
    clip,  ///< An invisible barrier.
    sky,   ///< A barrier that is drawn as sky.
    solid,
};

/// What stops a sweep. Liquids never do. A world without clip and sky may ignore this.
enum class Blockers : std::uint8_t {
    all,      ///< Solid, sky and clip: what stops the player.
    visible,  ///< Solid and sky.
    solid,
};

/// Whose rules decide the last fraction of a unit near a surface. `World` follows them exactly,
/// which is what makes the games' presets match the games. Your own collider may ignore them.
enum class Margin : std::uint8_t { standard, quake, quake2, quake3, source };

/// The question "how far can this box move?"
struct Sweep {
    glm::vec3 from{0.0F};
    glm::vec3 to{0.0F};  ///< Equal to `from` when only `Hit::starts_solid` is wanted.
    Box box;             ///< Around the moving point. Any size, down to a point.
    Blockers blockers = Blockers::all;
    Margin margin = Margin::standard;
};

/// What a surface does to a player, besides being in the way.
struct Surface {
    bool slick = false;     ///< As a floor: no friction, weak keys, and slopes pull.
    bool ladder = false;    ///< As a wall, it can be climbed.
    float friction = 1.0F;  ///< As a floor, a factor on the player's friction: 0 to 100.

    bool operator==(const Surface&) const = default;
};

/// The answer to a `Sweep`. Your own collider may answer `{}` when nothing was met.
struct Hit {
    float fraction = 1.0F;                ///< The share of the way that was free.
    glm::vec3 end{0.0F};                  ///< Where the move ends: 1/32 to 1/8 unit off a surface.
    glm::vec3 normal{0.0F};               ///< Unit normal of the surface hit; zero if none was.
    Contents contents = Contents::empty;  ///< What was hit. Movement does not read it.
    bool starts_solid = false;            ///< The box overlaps an obstacle at `from`.
    bool all_solid = false;               ///< It overlaps the same obstacle at `to`.
    Surface surface{};                    ///< Of what was hit.
    std::uint32_t body = 0;               ///< Your own number for what was hit; 0 if it has none.
};

/// The world as movement sees it. Implement it to move through your own engine's geometry.
class Collider {
public:
    virtual ~Collider() = default;

    /// Moves a box in a straight line until it hits something.
    [[nodiscard]] virtual Hit sweep(const Sweep& sweep) const = 0;

    /// What is at a point; clip counts as empty. Movement asks this to find water, and ledges to
    /// climb out of it, so a world without water may always answer `empty`.
    [[nodiscard]] virtual Contents contents(glm::vec3 point, Margin margin) const = 0;

    /// Whether this is a compiled Quake or Half-Life map. There `quakeworld` rounds as its game
    /// does, to the last bit. Override it only if you wrap a `World`, to pass its answer on.
    [[nodiscard]] virtual bool has_hulls() const { return false; }

private:
    friend class detail::BrushSet;

    /// Lets the library recognize a `World` in a program that is built without RTTI.
    [[nodiscard]] virtual const detail::BrushSet* world_brush_set() const { return nullptr; }
};

}  // namespace strafelab
