#pragma once

// Jumping, crouching and getting unstuck.

#include "movement/rules/tick.hpp"

namespace strafelab {

/// Whether there is something to jump off: the ground or, when trimping, a slope that the player
/// is rising along too fast to stand on.
[[nodiscard]] bool has_footing(const Tick& tick);

/// Leaves the ground at `speed` upward, or faster where trimping says so.
void take_off(Tick& tick, float speed);

/// Crouches at once, or stands up once there is room.
void set_posture(Tick& tick, bool wants_crouch);

/// The same, but the feet move and the head stays, as far as the floor allows.
void set_posture_in_air(Tick& tick, bool wants_crouch);

[[nodiscard]] float eye_above_feet(const Tick& tick);

/// In which order to try the spots 1/8 unit around a stuck player.
enum class NudgeOrder { y_fastest, x_fastest };

/// Moves to the first free one of those spots, and returns whether there was one.
bool nudge_free(Tick& tick, NudgeOrder order);

/// What happens to a player who spawns in solid.
enum class BuriedStart { stays, is_freed };

/// For a player whom the game's own rules leave in solid. If that is because the world has changed,
/// finds a way out or reports a squeeze.
void escape_solid(Tick& tick, BuriedStart start = BuriedStart::stays);

/// Nudges a player who is in solid out of it, or failing that looks farther.
inline void ensure_free(Tick& tick) {
    if (!tick.is_free(tick.player.origin) && !nudge_free(tick, NudgeOrder::y_fastest)) {
        escape_solid(tick, BuriedStart::is_freed);
    }
}

}  // namespace strafelab
