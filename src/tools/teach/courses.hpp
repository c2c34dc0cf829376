#pragma once

// The built-in courses and their medals. A course is a map in assets/maps/courses, and two laps by
// the solver: its best in assets/runs/courses, and a beginner's in assets/runs/steady. The
// best lap also holds the course's own tuning.

#include "config/skill.hpp"
#include "run/run.hpp"

#include <array>
#include <span>

namespace strafelab {

struct BuiltInCourse {
    std::string_view name;  ///< Of its files. Best times and runs have it, so it must never change.
    std::string_view title;
    std::string_view group;
    std::string_view idea;  ///< What it teaches.
    /// The skill of its steady lap, which sets bronze. None if it cannot be finished without
    /// strafing.
    std::optional<Skill> steady_skill = Skill::jump;
    /// The most that a medal may take. Below `rocket`, a lap that the launcher helps earns none.
    Skill skill = Skill::strafe;
};

/// Group by group, and each from easy to hard.
[[nodiscard]] std::span<const BuiltInCourse> built_in_courses();

/// By its name or title. Throws `Error`.
[[nodiscard]] const BuiltInCourse& course_named(std::string_view name);

/// The course that a level is, whether it is built in or an unchanged copy. Null if it is none.
[[nodiscard]] const BuiltInCourse* course_of(const Level& level);

[[nodiscard]] const Run& best_lap_of(const BuiltInCourse& course);
/// Null if the course has no `steady_skill`.
[[nodiscard]] const Run* steady_lap_of(const BuiltInCourse& course);

enum class Medal : std::uint8_t { bronze, silver, gold };
constexpr std::array<std::string_view, 3> medal_names{"bronze", "silver", "gold"};

/// The longest lap that earns each medal.
class MedalTimes {
public:
    /// From the seconds of the solver's laps. `steady` is none if it found no such lap.
    MedalTimes(std::optional<double> steady, double best);

    [[nodiscard]] double of(Medal medal) const { return seconds_[static_cast<std::size_t>(medal)]; }
    [[nodiscard]] std::optional<Medal> medal_for(double seconds) const;

private:
    std::array<double, medal_names.size()> seconds_{};
};

/// In the course's own tuning.
[[nodiscard]] MedalTimes medal_times_of(const BuiltInCourse& course);

}  // namespace strafelab
