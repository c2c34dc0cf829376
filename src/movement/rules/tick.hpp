#pragma once

#include "base/maths.hpp"
#include "collision/vicinity.hpp"
#include "movement/rules/stance.hpp"

#include <strafelab/movement.hpp>

#include <new>

namespace strafelab {

/// Rising faster than this, in units/s, a player is off the ground whatever lies below.
constexpr float launch_speed = 180.0F;

/// One call of `step`: what every rule reads, and the player and events that it changes.
struct Tick {
    Player& player;
    const Command& command;
    const Settings& settings;
    const Collider& collider;
    const Vicinity& around;
    Events& events;
    float dt;
    Float4 box_min;
    Float4 box_max;
    glm::vec3 carried;     ///< The velocity that the last tick left.
    glm::vec3 last_floor;  ///< Normal of the floor that the last tick touched, or zero.
    bool first;            ///< No tick has been played yet.

    [[nodiscard]] Box box() const { return {box_min.xyz(), box_max.xyz()}; }
    [[nodiscard]] float half_width() const { return 0.5F * settings.body.width; }

    [[nodiscard]] Hit sweep(glm::vec3 from, glm::vec3 to) const {
        return around.sweep({Float4{from}, Float4{to}, box_min, box_max}, Blockers::all);
    }

    [[nodiscard]] Hit sweep_by(glm::vec3 from, Float4 way) const {
        return around.sweep({Float4{from}, Float4{from} + way, box_min, box_max}, Blockers::all);
    }

    /// Straight up, or down for a negative `rise`.
    [[nodiscard]] Hit sweep_up(glm::vec3 from, float rise) const {
        return sweep_by(from, Float4{glm::vec3{0.0F, 0.0F, rise}});
    }

    /// Sweeps down from the player, by a depth that the model never changes. The test that ends one
    /// tick is usually the one that begins the next, and a `World` would give the same answer.
    [[nodiscard]] const Hit& test_below(float depth) const {
        detail::GroundTest& last = player.memory.ground_test;
        if (last.world == 0 || last.world != around.world() || last.origin != player.origin) {
            last.world = around.world();
            last.origin = player.origin;
            // In place: copying a result that has just been written stalls the processor.
            new (&last.below) Hit(sweep_up(player.origin, -depth));
        }
        return last.below;
    }

    [[nodiscard]] Hit sweep_point(glm::vec3 from, glm::vec3 to, Blockers blockers) const {
        return around.sweep({Float4{from}, Float4{to}, {}, {}}, blockers);
    }

    [[nodiscard]] bool is_free(glm::vec3 origin) const {
        return around.is_free({Float4{origin}, Float4{origin}, box_min, box_max});
    }
};

// The models. Each file reads as its game's tick.
void play_standard(Tick& tick);
void play_quake(Tick& tick);
void play_quakeworld(Tick& tick);
void play_quake2(Tick& tick);
void play_quake3(Tick& tick);
void play_doom(Tick& tick);

/// The tick of the games that count whole milliseconds.
[[nodiscard]] inline int tick_milliseconds(const Settings& settings) {
    const float halves_up = 1000.0F / settings.tick_rate + 0.5F;
    return halves_up < 1.0F ? 1 : static_cast<int>(halves_up);
}

}  // namespace strafelab
