#pragma once

// The school's lessons. Each begins at the spawn point of its number in assets/maps/school.map.

#include "tools/teach/coach.hpp"
#include "tools/teach/scripts.hpp"

#include <span>
#include <string_view>

namespace strafelab {

/// What a lesson sees of a tick.
struct TickView {
    const Player& player;
    glm::vec3 way_come;  ///< From the lesson's start.
    const Jump* jump;    ///< That has just landed; else null.
    float top_speed;
};

struct Lesson {
    std::string_view name;  ///< For the console and the marks, and so for good.
    std::string_view title;
    /// {strafing}, {hopping} and {steering} stand for what the tuning needs.
    std::string_view how;
    /// {} stands for the score that passes. Without it, scores are not shown.
    std::string_view goal;
    /// In place of the goal, where the technique gains nothing.
    std::string_view in_vain;
    /// Why a jump scored nothing.
    std::string_view miss{};

    /// None if the tick scores nothing.
    std::optional<float> (*score)(const TickView& glance);
    Routine demonstration;
    Routine plain_play{};  ///< Without the technique. With no script, that scores 0.
    float share = 0.5F;    ///< The goal lies this far from plain play to the demonstration.

    std::optional<Focus> coaching{};  ///< None shows no guide and no advice.
    bool allows_rockets = false;
    bool takes_offer = false;  ///< Its sign's cvars are lent from the start.
};

[[nodiscard]] std::span<const Lesson> lessons();

/// By its name, its title or its number from 1. Throws `Error`.
[[nodiscard]] std::size_t lesson_named(std::string_view name);

}  // namespace strafelab
