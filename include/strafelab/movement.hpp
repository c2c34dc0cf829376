#pragma once

#include <strafelab/collider.hpp>
#include <strafelab/contacts.hpp>
#include <strafelab/detail/memory.hpp>
#include <strafelab/settings.hpp>
#include <strafelab/world.hpp>

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>

namespace strafelab {

namespace detail {
struct StepCacheAccess;
}  // namespace detail

// Space is Quake's: x and y horizontal, z up, in units of about an inch.

/// What the player asks for during one tick. Every number must be finite.
struct Command {
    float forward = 0.0F;  ///< -1 to 1.
    float side = 0.0F;     ///< -1 to 1; 1 is right.
    bool jump = false;     ///< Held. In water it swims up.
    bool crouch = false;   ///< Held. In water it swims down, where the model has that.
    float pitch = 0.0F;    ///< Degrees; positive looks down.
    float yaw = 0.0F;      ///< Degrees; 0 faces +x and 90 faces +y.
    bool sprint = false;   ///< Held. It does nothing until `sv_sprint` is set.
    float up = 0.0F;       ///< -1 to 1, of `cl_upspeed`. It swims up or down.
    /// How long this tick lasts, from 1 to 250, as the games' own commands say. 0 means the usual
    /// `tick_length`. Only C++'s `step` takes this and `up`; a `Scene` refuses them.
    float milliseconds = 0.0F;
};

/// All that movement carries from tick to tick: to save, rewind or predict, copy it.
/// Make one with `player_at`. Between ticks you may change `velocity`, and move `origin` through
/// free space. More than 180 units/s upward lifts a player off the ground; `launch` does with less.
struct Player {
    glm::vec3 origin{0.0F};    ///< Units. The feet are 24 below.
    glm::vec3 velocity{0.0F};  ///< Units/s.
    bool on_ground = false;
    bool crouched = false;
    int water_level = 0;          ///< 0 dry, 1 feet wet, 2 swimming, 3 eyes under.
    detail::MoveMemory memory{};  ///< Opaque.

    bool operator==(const Player&) const = default;
};

/// A cache of the parts of a `World` that are near a player. It saves time and changes no result,
/// so it need not be saved or rewound, and may be used with another world. Keep one for each
/// player.
struct StepCache {
    StepCache() noexcept;

private:
    friend struct detail::StepCacheAccess;

    alignas(16) std::array<unsigned char, 15360> storage_;
};

/// What happened during one tick, for sound, animation and scoring.
struct Events {
    bool jumped = false;
    bool landed = false;
    bool hit_wall = false;  ///< Ran into a wall. Leaning on one or sliding along it is no hit.
    bool bounced = false;
    bool entered_water = false;
    bool left_water = false;
    float landing_speed = 0.0F;     ///< Units/s downward, if `landed`.
    float impact_speed = 0.0F;      ///< Units/s into the wall, if `hit_wall`.
    float step_height = 0.0F;       ///< Units climbed by stepping; negative for a step down.
    glm::vec3 wall_normal{0.0F};    ///< Of a wall touched in any way; zero if none was.
    bool squeezed = false;          ///< The world has closed in on the player, and left no way out.
    std::uint32_t squeezed_by = 0;  ///< The body of the `Mover` that did so, or 0.
    float turned = 0.0F;  ///< Degrees that a `Mover` has turned underfoot. Add it to the yaw.
    Contact ground{};  ///< What the player stands on after the tick. In the air its normal is zero.
    Contacts contacts{};  ///< What the tick ran into, stood on or was pushed by, earliest first.
    /// How far the player was moved, before the tick, to make room for a new model or box. It is
    /// zero for a move of up to 1/4 unit.
    glm::vec3 displaced{0.0F};
};

/// A new player, at rest: at `origin` or, if that is in solid, at the nearest free spot within 2048
/// units.
[[nodiscard]] Player player_at(glm::vec3 origin, const Settings& settings,
                               const Collider& collider);

/// Moves a player to `origin` or, if that is in solid, to the nearest free spot within `reach`
/// units, and at most 2048. The velocity, the crouch and the memory of held keys stay. Returns
/// false, having changed nothing, if there is no such spot.
[[nodiscard]] bool teleport(Player& player, glm::vec3 origin, const Settings& settings,
                            const Collider& collider, float reach = 16.0F);

/// Sets the velocity so that it holds in every model: a rise of over 10 units/s leaves the ground,
/// and no ladder is held until the rise ends. It must be finite. For an impulse, give
/// `player.velocity + impulse`.
void launch(Player& player, glm::vec3 velocity);

/// Plays one tick. It allocates nothing, reads no clock and touches nothing but `player`.
/// `settings` may change between any two ticks; a player whom a new model or box would leave
/// in solid is crouched if that fits, and otherwise moved to the nearest free spot. So may the
/// world; a player whom it has closed in on is moved out if there is a way, but never through a
/// solid.
Events step(Player& player, const Command& command, const Settings& settings,
            const Collider& collider);

/// The same tick to the bit, and quicker if this player's `cache` is kept from tick to tick.
Events step(Player& player, const Command& command, const Settings& settings, const World& world,
            StepCache& cache);

/// Seconds that one `step` covers: 1 / `tick_rate`, in whole milliseconds where the game did so.
[[nodiscard]] float tick_length(const Settings& settings);

/// The player's box, around the origin.
[[nodiscard]] Box player_box(const Settings& settings, bool crouched);

}  // namespace strafelab
