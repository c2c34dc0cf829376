#pragma once

// Small worlds, and a player to put in them.

#include "base/maths.hpp"

#include <strafelab/config.hpp>
#include <strafelab/movement.hpp>
#include <strafelab/world.hpp>

#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace strafelab::test {

constexpr float standing = 24.03125F;
inline const Command forward{.forward = 1.0F};

inline Brush block(glm::vec3 low, glm::vec3 high, Contents contents = Contents::solid) {
    return Brush::box({low, high}, contents);
}

inline Brush ground() {
    return block({-8192, -8192, -64}, {8192, 8192, 0});
}

inline glm::vec3 heading(float yaw) {
    return yaw_axes(yaw).forward;
}

inline float slope_of(float degrees) {
    return sin_cos(degrees).sin / sin_cos(degrees).cos;
}

/// An upright wall whose face runs from `a` to `b`, with its solid on the left.
inline Brush wall(glm::vec3 a, glm::vec3 b, float top = 4000.0F) {
    const glm::vec3 left = glm::cross(upward, unit(b - a)) * 32.0F;
    std::vector<glm::vec3> corners;
    for (const glm::vec3& foot : {a, b, a + left, b + left}) {
        corners.push_back(foot - 64.0F * upward);
        corners.push_back(foot + top * upward);
    }
    return Brush::hull(corners);
}

/// The part from `from` to `to` of a slope that passes through the origin and rises toward `yaw`.
inline Brush ramp(float degrees, float from, float to, float yaw = 0.0F,
                  float half_width = 2048.0F) {
    const Axes axes = yaw_axes(yaw);
    const float bottom = std::min(from * slope_of(degrees), to * slope_of(degrees)) - 64.0F;
    std::vector<glm::vec3> corners;
    for (const float along : {from, to}) {
        for (const float across : {-half_width, half_width}) {
            const glm::vec3 foot = along * axes.forward + across * axes.right;
            corners.push_back(foot + along * slope_of(degrees) * upward);
            corners.push_back(foot + bottom * upward);
        }
    }
    return Brush::hull(corners);
}

struct Runner {
    Runner(const char* preset_name, const std::vector<Brush>& brushes,
           glm::vec3 origin = {0, 0, 24.125F}, glm::vec3 velocity = zero_vector)
        : settings(preset(preset_name)),
          world(brushes), player{.origin = origin, .velocity = velocity} {}

    Events tick(const Command& command = {}) { return step(player, command, settings, world); }

    /// Calls `each(events)` after every tick.
    template <class Each>
    void hold(const Command& command, float seconds, Each each) {
        for (long left = std::lround(seconds / tick_length(settings)); left > 0; --left) {
            each(tick(command));
        }
    }

    void hold(const Command& command, float seconds) {
        hold(command, seconds, [](const Events& /*events*/) {});
    }

    /// The ticks until `done()`, or -1 if that is not within ten thousand.
    template <class Done>
    int until(const Command& command, Done done) {
        for (int ticks = 1; ticks <= 10000; ++ticks) {
            tick(command);
            if (done()) {
                return ticks;
            }
        }
        return -1;
    }

    struct Hop {
        float height = 0.0F;
        int ticks = 0;
    };

    Hop hop(Command command = {}) {
        const float start = player.origin.z;
        Hop result;
        command.jump = true;
        result.ticks = until(command, [&] {
            result.height = std::max(result.height, player.origin.z - start);
            return player.on_ground;
        });
        return result;
    }

    [[nodiscard]] float speed() const { return horizontal_length(player.velocity); }

    Settings settings;
    World world;
    Player player;
};

}  // namespace strafelab::test
