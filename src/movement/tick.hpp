#pragma once

#include "movement/maths.hpp"

#include <strafelab/movement.hpp>

namespace strafelab {

/// The feet are this far below the origin, whatever the size of the box.
constexpr float origin_height = 24.0F;

/// The steepest floor: a surface whose normal has less z cannot be stood on.
constexpr float floor_limit = 0.7F;

/// Rising faster than this, in units/s, a player is off the ground whatever lies below.
constexpr float launch_speed = 180.0F;

[[nodiscard]] inline bool is_floor(glm::vec3 normal) {
    return normal.z >= floor_limit;
}

/// One call of `step`: what every rule reads, and the player and events that it changes.
struct Tick {
    Player& player;
    const Command& command;
    const Settings& settings;
    const Collider& collider;
    Events& events;
    Margin margin;
    float dt;
    Box box;
    glm::vec3 carried;     ///< The velocity that the last tick left.
    glm::vec3 last_floor;  ///< Normal of the floor that the last tick touched, or zero.
    bool first;            ///< No tick has been played yet.

    [[nodiscard]] Hit sweep(glm::vec3 from, glm::vec3 to) const {
        return collider.sweep({from, to, box, Blockers::all, margin});
    }

    /// Straight up, or down for a negative `rise`.
    [[nodiscard]] Hit sweep_up(glm::vec3 from, float rise) const {
        return sweep(from, {from.x, from.y, from.z + rise});
    }

    [[nodiscard]] bool is_free(glm::vec3 origin) const {
        return !sweep(origin, origin).starts_solid;
    }
};

// The models. Each file reads as its game's tick.
void play_standard(Tick& tick);
void play_quake(Tick& tick);
void play_quakeworld(Tick& tick);
void play_quake2(Tick& tick);
void play_quake3(Tick& tick);
void play_doom(Tick& tick);

[[nodiscard]] Margin margin_of(Model model);

/// The tick of the games that count whole milliseconds.
[[nodiscard]] inline int tick_milliseconds(const Settings& settings) {
    const float halves_up = 1000.0F / settings.tick_rate + 0.5F;
    return halves_up < 1.0F ? 1 : static_cast<int>(halves_up);
}

}  // namespace strafelab
