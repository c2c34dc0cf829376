#pragma once

// Keeping speed along walls and bouncing off them, after the idea of Ivory Duke's "Quake-like
// Wall Friction" mod for GZDoom. These rules work the same on top of every model.

#include "movement/rules/slide.hpp"

namespace strafelab {

void apply_wall_rules(Tick& tick, const Normals& touched, glm::vec3 before);

/// Gives the player the outcome of `move`, with the wall rules applied. `before` is the velocity
/// that the move would have ended with, had it met nothing.
inline void keep_move(Tick& tick, const Move& move, glm::vec3 before) {
    tick.player.origin = move.origin;
    tick.player.velocity = move.velocity;
    tick.events.step_height += move.stepped;
    if (move.touched.size() > 0 || tick.player.memory.wall_ticks > 0) {
        apply_wall_rules(tick, move.touched, before);
    }
}

}  // namespace strafelab
