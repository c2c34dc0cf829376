#pragma once

// What Half-Life added to QuakeWorld and Source kept: gravity in two halves, swimming by the
// ground's rates, a steady water jump, and ladders that turn the view's push upward.

#include "movement/rules/contact_slide.hpp"
#include "movement/rules/steering.hpp"

#include <optional>

namespace strafelab {

/// How far below the box a floor still counts.
constexpr float ground_reach = 2.0F;

/// The keys' speeds, together at most `sv_maxspeed`, and then times `scale`.
[[nodiscard]] KeySpeeds capped_keys(const Tick& tick, float scale);

inline void clamp_velocity(Tick& tick) {
    tick.player.velocity = clamped(tick.player.velocity, tick.settings.air.max_velocity);
}

inline void apply_half_gravity(Tick& tick) {
    tick.player.velocity.z -= 0.5F * tick.forces.gravity * tick.dt;
    clamp_velocity(tick);
}

// Counter-Strike's stamina: a jump tires the player, which lowers the next and brakes running.

/// Milliseconds.
constexpr float fatigue_of_a_jump = 1315.789F;

/// From 0.75 just after a jump, to 1.
[[nodiscard]] inline float strength_of(const Player& player) {
    return 1.0F - 0.00019F * std::min(player.memory.fatigue, fatigue_of_a_jump);
}

inline void recover_stamina(Tick& tick) {
    float& fatigue = tick.player.memory.fatigue;
    fatigue = tick.settings.variants.stamina ? std::max(0.0F, fatigue - 1000.0F * tick.dt) : 0.0F;
}

/// Lowers the jump that has just begun, and tires the player.
inline void spend_stamina(Tick& tick) {
    tick.player.velocity.z *= strength_of(tick.player);
    tick.player.memory.fatigue = tick.settings.variants.stamina ? fatigue_of_a_jump : 0.0F;
}

/// Slows a player who is about to jump faster than `sv_bunnycap` allows.
void apply_bunny_cap(Tick& tick);

/// The velocity of Half-Life's long jump. None if the player is too slow for one.
[[nodiscard]] std::optional<glm::vec3> long_jump_velocity(glm::vec3 velocity,
                                                          const Command& command);

/// Turns the jump that has just begun into a long one, if the player has the item and has just
/// crouched.
void try_long_jump(Tick& tick, const detail::DuckMemory& duck);

/// Only a fresh press jumps, so one in mid-air is used up. Call this as a tick ends.
inline void note_jump_key(Tick& tick) {
    tick.player.memory.jump_armed = !tick.command.jump || tick.settings.jump.autohop;
}

/// The game's slide of the player's velocity, for the moves of strides.hpp.
struct Slider {
    const Tick& tick;
    const ContactRules& rules;
    bool climbing = false;

    [[nodiscard]] Move operator()(glm::vec3 from) const;
};

void slide_player(Tick& tick, const ContactRules& rules);

/// Friction and acceleration out of the water. `air_share` weakens the keys in the air, and
/// `tired_share` is how much of the speed a tired player keeps on the ground.
void run_or_strafe(Tick& tick, const KeySpeeds& keys, bool near_drop, float air_share,
                   float tired_share);

/// Returns false, and stops the player, if the speed is too low to move at all.
bool walk_on(Tick& tick, const ContactRules& rules, float step_height);

/// The rest of a tick out of the water, after its last ground test.
void finish_fall(Tick& tick);

/// Measures the water level. It caches its lookups: a point within `slack` of an earlier one gets
/// the same answer.
class WaterLevelCache {
public:
    explicit WaterLevelCache(float slack) : slack_(slack) {}

    void measure(Tick& tick, float eye_height);

private:
    struct Reading {
        bool taken = false;
        Contents liquid = Contents::empty;
        glm::vec3 point{0.0F};
    };

    float slack_;
    std::array<Reading, 3> readings_{};
};

/// A swimmer whose wish is slower than this, in units/s, gains nothing.
constexpr float min_swim_wish = 0.1F;

/// Drags and accelerates a swimmer, both by `share` of the ground's rates, and returns the wish
/// speed. Slower than `rest_speed`, the drag stops the swimmer.
float swim_accelerate(Tick& tick, glm::vec3 wished, float share, float rest_speed);

/// The direction in which to probe for a bank, or zero if the player cannot start a water jump.
[[nodiscard]] glm::vec3 direction_to_bank(const Tick& tick);

void start_water_jump(Tick& tick, detail::HalfLifeMemory& memory, glm::vec3 bank, float speed);

/// A whole tick of a water jump.
void continue_water_jump(Tick& tick, detail::HalfLifeMemory& memory, const ContactRules& rules);

/// The velocity that the keys give on a ladder. With `can_walk_off`, backing away leaves it.
[[nodiscard]] glm::vec3 ladder_velocity(const Command& command, glm::vec3 normal, float speed,
                                        bool can_walk_off);

[[nodiscard]] bool has_solid_underfoot(const Tick& tick);

/// Moves a player who is on a ladder. The wall rules do not apply.
void slide_on_ladder(Tick& tick, const ContactRules& rules);

}  // namespace strafelab
