#pragma once

// A crouch that takes time, and that lifts the feet in the air: Half-Life's and Source's.

#include "movement/rules/tick.hpp"

#include <optional>

namespace strafelab {

/// For a player who comes from another model, perhaps crouched.
template <class Memory>
[[nodiscard]] detail::GameMemory ducking_memory(const Player& player) {
    Memory memory;
    memory.duck = {.key_held = player.crouched, .dip = player.crouched ? 1.0F : 0.0F};
    return memory;
}

/// Makes such a crouch complete at once. Does nothing in a model whose crouch is instant.
void set_ducked(detail::GameMemory& game);

/// Units by which such a crouch has lowered the eye; none in a model whose crouch is instant.
[[nodiscard]] std::optional<float> eased_dip(const Player& player, const Settings::Body& body);

[[nodiscard]] inline float eye_above_feet(const Tick& tick, const detail::DuckMemory& duck) {
    const Settings::Body& body = tick.settings.body;
    return body.eye_height - duck.dip * (body.eye_height - body.crouch_eye_height);
}

// These return whether the ground must be tested anew.

/// Half-Life's: the box shrinks about its middle in the air, and standing up takes no time.
bool duck_about_middle(Tick& tick, detail::DuckMemory& duck);

/// Source's: standing up on the ground takes time too. In the air, the feet move by `lift_share` of
/// the change in height.
bool duck_below_head(Tick& tick, detail::DuckMemory& duck, float lift_share);

}  // namespace strafelab
