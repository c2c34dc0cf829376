#pragma once

#include "tools/bot/technique.hpp"
#include "tools/teach/lessons.hpp"

#include <algorithm>

namespace strafelab {

/// Scores one try at a lesson, tick by tick. A player and a demonstration are scored alike.
class Attempt {
public:
    Attempt(const Lesson& lesson, glm::vec3 start) : lesson_(&lesson), start_(start) {}

    void follow(const Player& before, const Player& after, const Command& command,
                const GameEvents& events, const Technique& technique) {
        is_spoilt_ = is_spoilt_ || (events.blown && !lesson_->allows_rockets);
        const Jump* jump = jumps_.follow(before, after, command, events, technique.tick_seconds);
        const std::optional<float> score =
            lesson_->score({after, after.origin - start_, jump, technique.top_speed});
        has_missed_ = jump != nullptr ? !score : has_missed_;
        best_ = is_spoilt_ ? best_ : std::max(best_, score);
    }

    /// None until something has been scored.
    [[nodiscard]] std::optional<float> best() const { return best_; }

    /// Whether the last jump scored nothing.
    [[nodiscard]] bool has_missed() const { return has_missed_; }

    /// Whether a rocket pushed the player, in a lesson that is not about rockets.
    [[nodiscard]] bool has_failed() const { return is_spoilt_; }

private:
    const Lesson* lesson_;
    glm::vec3 start_;
    JumpTracker jumps_;
    bool has_missed_ = false;
    bool is_spoilt_ = false;
    std::optional<float> best_;
};

}  // namespace strafelab
