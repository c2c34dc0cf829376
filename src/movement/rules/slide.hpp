#pragma once

// The one slide loop. The models differ in how a hit turns the velocity: their deflection.

#include "movement/rules/tick.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>

namespace strafelab {

/// The normals of the few surfaces that one slide can meet.
class Normals {
public:
    /// Drops the normal if the list is full.
    void add(glm::vec3 normal) {
        if (count_ < normals_.size()) {
            normals_[count_++] = normal;
        }
    }
    void clear() { count_ = 0; }

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] const glm::vec3& operator[](std::size_t i) const {
        assert(i < count_);
        return normals_[i];
    }
    [[nodiscard]] const glm::vec3* begin() const { return normals_.data(); }
    [[nodiscard]] const glm::vec3* end() const { return normals_.data() + count_; }

    template <class Test>
    [[nodiscard]] bool any(Test test) const {
        // Not `any_of`, which is unrolled for long lists.
        std::size_t i = 0;
        while (i < count_ && !test(normals_[i])) {
            ++i;
        }
        return i < count_;
    }

private:
    std::array<glm::vec3, 8> normals_{};
    std::size_t count_ = 0;
};

/// A move that is being tried. Nothing happens to the player until one is kept.
struct Move {
    glm::vec3 origin{0.0F};
    glm::vec3 velocity{0.0F};
    float time = 0.0F;     ///< Seconds still to travel.
    float stepped = 0.0F;  ///< Units climbed by stepping.
    bool trapped = false;  ///< It ended because it was inside solid.
    bool jammed = false;   ///< It ended because no direction was left.
    Normals touched{};
};

/// The player's move for this tick, before it is made.
[[nodiscard]] inline Move intended_move(const Tick& tick) {
    return {tick.player.origin, tick.player.velocity, tick.dt};
}

/// Removes the part of a velocity that is along a normal, times `overclip`.
[[nodiscard]] inline glm::vec3 clipped(glm::vec3 velocity, glm::vec3 normal,
                                       float overclip = 1.0F) {
    return velocity - normal * (glm::dot(velocity, normal) * overclip);
}

/// Notes that `step` beat `plain`. A rise along a ramp is not reported, since the camera must not
/// smooth it.
inline void report_step(Move& step, const Move& plain) {
    if (plain.touched.any([](glm::vec3 normal) { return !is_floor(normal); })) {
        step.stepped = std::max(0.0F, step.origin.z - plain.origin.z);
    }
}

/// Sweeps, turns along what was hit, and sweeps again until the time is used up. A deflection has:
///
///     max_sweeps
///     path(move)          the displacement to try next
///     traps(hit)          whether a sweep that starts in solid ends the slide
///     advanced(move)      called when the box has moved
///     turn(move, normal)  changes the velocity after a hit; false ends the slide
template <class Deflection>
void slide(const Tick& tick, Move& move, Deflection& deflection) {
    for (int sweeps = 0; sweeps < Deflection::max_sweeps; ++sweeps) {
        const Hit hit = tick.sweep_by(move.origin, Float4{deflection.path(move)});
        if (deflection.traps(hit)) {
            move.trapped = true;
            return;
        }
        move.time -= move.time * hit.fraction;
        if (hit.fraction == 1.0F) {
            move.origin = hit.end;
            return;
        }
        if (hit.fraction > 0.0F) {
            move.origin = hit.end;
            deflection.advanced(move);
        }
        tick.touch(hit);
        if (!deflection.turn(move, hit.normal)) {
            return;
        }
    }
}

}  // namespace strafelab
