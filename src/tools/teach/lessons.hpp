#pragma once

// The school's lessons. Each begins at the spawn point of its number in assets/maps/school.map. A
// lesson has a scoring function and a script (scripts.hpp). `plan_lesson` has a `LessonBot` play
// the script in the user's tuning, which gives the demonstration and the score to pass. An
// `Attempt` then scores the user in the same way, and coach.hpp gives advice after each jump.

#include "tools/teach/coach.hpp"
#include "tools/teach/scripts.hpp"

#include <span>
#include <string_view>

namespace strafelab {

/// What a lesson sees of a tick.
struct TickView {
    const Player& player;
    glm::vec3 displacement;  ///< The player's offset from the lesson's start.
    const Jump* jump;        ///< The jump that has just landed, or null.
    float top_speed;
};

struct Lesson {
    std::string_view name;  ///< Used by the console and in saved marks, so it must never change.
    std::string_view title;
    std::string_view course;  ///< The name of the course that uses what it teaches.
    /// {strafing}, {hopping} and {steering} stand for what the tuning needs.
    std::string_view how;
    /// {} stands for the score that passes. Without it, scores are not shown.
    std::string_view goal;
    /// Shown in place of the goal in a tuning where the technique gains nothing.
    std::string_view in_vain;
    /// Why a jump scored nothing.
    std::string_view miss{};

    /// None if the tick scores nothing.
    std::optional<float> (*score)(const TickView& tick);
    Routine demonstration;
    /// A script that does not use the technique. If null, plain play scores 0.
    Routine plain_play{};
    /// The score to pass, as a fraction of the way from plain play to the demonstration.
    float share = 0.5F;

    std::optional<Focus> coaching{};  ///< None shows no guide and no advice.
    bool allows_rockets = false;
    /// Whether the cvars on its sign are applied for as long as the lesson lasts.
    bool takes_offer = false;
};

[[nodiscard]] std::span<const Lesson> lessons();

/// By its name, its title or its number from 1. Throws `Error`.
[[nodiscard]] std::size_t lesson_named(std::string_view name);

}  // namespace strafelab
