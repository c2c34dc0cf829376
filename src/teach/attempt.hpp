#pragma once

#include "solve/technique.hpp"
#include "teach/lessons.hpp"

#include <algorithm>

namespace strafelab {

/// Scores one try at a lesson, tick by tick. A player and a demonstration are scored alike.
class Attempt {
public:
    Attempt(const Lesson& lesson, glm::vec3 start) : lesson_(&lesson), start_(start) {}

    void follow(const Player& before, const Player& after, const Command& command,
                const Happenings& happenings, const Technique& technique) {
        is_spoilt_ = is_spoilt_ || (happenings.blown && !lesson_->allows_rockets);
        const Jump* jump =
            jumps_.follow(before, after, command, happenings, technique.tick_seconds);
        if (!is_spoilt_) {
            best_ = std::max(
                best_, lesson_->score({after, after.origin - start_, jump, technique.top_speed}));
        }
    }

    /// None until something has been scored.
    [[nodiscard]] std::optional<float> best() const { return best_; }

    /// By a rocket, in a lesson that is not about them.
    [[nodiscard]] bool is_spoilt() const { return is_spoilt_; }

private:
    const Lesson* lesson_;
    glm::vec3 start_;
    JumpWatch jumps_;
    bool is_spoilt_ = false;
    std::optional<float> best_;
};

}  // namespace strafelab
