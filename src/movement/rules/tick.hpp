#pragma once

#include "base/maths.hpp"
#include "collision/cache.hpp"
#include "movement/rules/environment.hpp"
#include "movement/rules/stance.hpp"

#include <strafelab/movement.hpp>

#include <cassert>

namespace strafelab {

/// Rising faster than this, in units/s, a player is off the ground whatever lies below.
constexpr float launch_speed = 180.0F;

/// The settings that a player's surroundings can change, as they are for one tick.
struct Forces {
    float gravity;
    float friction;
    float accelerate;
    float air_accelerate;
};

inline constexpr Settings::Assists no_assists{};

/// One call of `step`: what every rule reads, and the player and events that it changes.
struct Tick {
    Player& player;
    const Command& command;
    const Settings& settings;
    const Environment& environment;
    const Collider& collider;
    CollisionCache& tracer;
    Events& events;
    float dt;
    SinCos yaw;  ///< Of `command.yaw`.
    Forces forces;
    Float4 box_min;
    Float4 box_max;
    glm::vec3 carried;     ///< The velocity that the last tick left.
    glm::vec3 last_floor;  ///< Normal of the floor that the last tick touched, or zero.
    detail::StuckState last_stuck;
    bool first;                        ///< No tick has been played yet.
    const Settings::Assists& assists;  ///< `no_assists` in a model that has none.
    float min_floor_z;                 ///< The z of the steepest floor's normal.

    [[nodiscard]] bool can_stand_on(glm::vec3 normal) const { return normal.z >= min_floor_z; }

    /// Whether the player rises too fast to be on the ground, in a game whose limit is `speed`.
    [[nodiscard]] bool lifts_off(float speed) const {
        return player.velocity.z > (player.memory.launched ? 0.0F : speed);
    }

    [[nodiscard]] bool may_climb() const {
        return settings.ladder.speed != 0.0F && !player.memory.launched;
    }

    /// The memory of the game that is being played.
    template <class Memory>
    [[nodiscard]] Memory& own() const {
        assert(std::holds_alternative<Memory>(player.memory.game));
        return *std::get_if<Memory>(&player.memory.game);
    }

    [[nodiscard]] Box box() const { return {box_min.xyz(), box_max.xyz()}; }
    [[nodiscard]] float half_width() const { return 0.5F * settings.body.width; }

    [[nodiscard]] Hit sweep(glm::vec3 from, glm::vec3 to) const {
        return tracer.sweep({Float4{from}, Float4{to}, box_min, box_max}, Blockers::all);
    }

    [[nodiscard]] Hit sweep_by(glm::vec3 from, Float4 way) const {
        return tracer.sweep({Float4{from}, Float4{from} + way, box_min, box_max}, Blockers::all);
    }

    /// Straight up, or down for a negative `rise`.
    [[nodiscard]] Hit sweep_up(glm::vec3 from, float rise) const {
        return sweep_by(from, Float4{glm::vec3{0.0F, 0.0F, rise}});
    }

    /// Sweeps down from the player.
    [[nodiscard]] const Hit& test_below(float depth) const {
        return tracer.sweep_down(player.origin, depth, box_min, box_max);
    }

    [[nodiscard]] Hit sweep_point(glm::vec3 from, glm::vec3 to, Blockers blockers) const {
        return tracer.sweep({Float4{from}, Float4{to}, {}, {}}, blockers);
    }

    [[nodiscard]] bool is_free(glm::vec3 origin) const {
        return tracer.is_free({Float4{origin}, Float4{origin}, box_min, box_max});
    }

    /// Notes that the player has run into something, or has it underfoot.
    void touch(const Hit& hit) const {
        if (can_stand_on(hit.normal)) {
            player.memory.underfoot = {hit.body, hit.surface.slick, hit.surface.friction};
            const bool is_known =
                hit.normal == events.ground.normal && hit.body == events.ground.body;
            events.ground.surface = hit.surface;
            if (is_known) {
                return;
            }
            events.ground.normal = hit.normal;
            events.ground.body = hit.body;
        } else if (is_zero(hit.normal)) {
            return;
        }
        events.contacts.add({hit.normal, hit.surface, hit.body});
    }

    /// Whether a probe has found a ladder, which is then a contact.
    [[nodiscard]] bool report_ladder(const Hit& probe) const {
        if (probe.surface.ladder) {
            events.contacts.add({probe.normal, probe.surface, probe.body});
        }
        return probe.surface.ladder;
    }

    void stand_on(const Hit& floor) const {
        player.memory.floor = floor.normal;
        touch(floor);
    }

    [[nodiscard]] bool on_slick_floor() const {
        return player.on_ground && player.memory.underfoot.slick;
    }
};

/// The tick of the games that count whole milliseconds.
[[nodiscard]] inline int tick_milliseconds(const Settings& settings) {
    const float halves_up = 1000.0F / settings.tick_rate + 0.5F;
    return halves_up < 1.0F ? 1 : static_cast<int>(halves_up);
}

}  // namespace strafelab
