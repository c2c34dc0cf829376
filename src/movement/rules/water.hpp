#pragma once

#include "movement/rules/rounding.hpp"
#include "movement/rules/tick.hpp"

namespace strafelab {

/// From this water level the player swims.
constexpr int swimming_level = 2;

[[nodiscard]] inline bool is_swimming(const Player& player) {
    return player.water_level >= swimming_level;
}

/// Where a game takes the waist to be.
enum class Waist { middle_of_box, half_eye_height };

/// The liquid that far above the player's feet, or `empty`.
[[nodiscard]] inline Contents liquid_at(const Tick& tick, float above_feet) {
    const glm::vec3 origin = tick.player.origin;
    return tick.tracer.liquid({origin.x, origin.y, origin.z + (above_feet - origin_height)});
}

/// The water level of a player whose feet are wet.
[[nodiscard]] int wet_level(const Tick& tick, Waist waist);

/// Counts which of feet, waist and eye are in liquid, from the feet up.
inline void measure_water(Tick& tick, Waist waist) {
    const Contents at_feet = liquid_at(tick, 1.0F);
    tick.player.memory.liquid = at_feet;
    tick.player.water_level = at_feet == Contents::empty ? 0 : wet_level(tick, waist);
}

/// The upward speed that the jump key sets in a liquid.
[[nodiscard]] float swim_stroke(Contents liquid);

/// A box wider than the games' keeps the origin farther from the bank than their `reach`.
[[nodiscard]] inline float bank_reach(const Tick& tick, float reach) {
    return reach + std::max(0.0F, tick.half_width() - 16.0F);
}

/// Two points ahead of a swimmer, in units from the origin, that find a bank to climb onto.
struct BankProbe {
    float reach = 0.0F;
    float solid_at = 0.0F;
    float empty_at = 0.0F;
};

/// Whether a player who is waist-deep and facing `heading` has such a bank ahead.
[[nodiscard]] bool faces_bank(const Tick& tick, glm::vec3 heading, const BankProbe& probe);

// QuakeWorld's swimming, which our own model shares.

/// Starts a water jump if the player faces a bank, and ends one that has begun to fall.
void update_water_jump(Tick& tick, float& seconds_left, Rounding rounding = Rounding::own);

/// Drags and accelerates a swimmer.
void swim(Tick& tick, Rounding rounding = Rounding::own);

}  // namespace strafelab
