#include "tools/teach/courses.hpp"

#include "base/text.hpp"
#include "run/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace strafelab {
namespace {

constexpr auto all_courses = std::to_array<BuiltInCourse>({
    {"first-steps", "First steps", "Running", "Run along the path, and jump the short cuts.",
     Skill::walk},
    {"dead-stop", "Dead stop", "Running", "Let go in time, and stop exactly on each corner."},
    {"long-strides", "Long strides", "Running", "Hop and strafe to cross wider and wider gaps."},
    {"slipway", "Slipway", "Surf", "Slide down the chutes, or surf along their sides.",
     Skill::walk},
    {"ridge-line", "Ridge line", "Surf", "Stay high on each ramp, and fly over the decks.",
     std::nullopt},
    {"cascade", "Cascade", "Surf", "Cross from ramp to ramp, left and right in turn.",
     std::nullopt},
    {"bobsleigh", "Bobsleigh", "Walls", "Let curved walls turn you, at no cost in speed.",
     Skill::walk},
    {"bank-shot", "Bank shot", "Walls", "Bounce round each corner, and come out faster."},
    {"kickers", "Kickers", "Walls", "Jump on a slope to turn your speed into height."},
    {"going-up", "Going up", "Machines", "Press the buttons, and ride or outclimb the lifts.",
     Skill::walk},
    {"crate-yard", "Crate yard", "Machines", "Push crates into place, and use them as steps."},
    {"lift-off", "Lift-off", "Machines", "Rocket jump up cliffs and across gaps.", Skill::jump,
     Skill::rocket},
});

/// Each is read once.
const Run& lap_in(std::string_view folder, const BuiltInCourse& course) {
    static std::map<std::string, Run> laps;
    const std::string file = fmt::format("runs/{}/{}.csv", folder, course.name);
    if (!laps.contains(file)) {
        laps[file] = parse_run(course_files().text(file, map_limit_mib), file);
    }
    return laps[file];
}

double rounded_up_to_tenth(double seconds) {
    return std::ceil(seconds * 10.0) / 10.0;
}

}  // namespace

std::span<const BuiltInCourse> built_in_courses() {
    return all_courses;
}

const BuiltInCourse& course_named(std::string_view name) {
    const std::string wanted = lowered(name);
    std::string known;
    for (const BuiltInCourse& course : all_courses) {
        if (wanted == course.name || wanted == lowered(course.title)) {
            return course;
        }
        known.append(known.empty() ? "" : ", ").append(course.name);
    }
    throw Error("expected one of the courses " + known + ", found " + in_quotes(name));
}

const BuiltInCourse* course_of(const Level& level) {
    const std::string stem = map_stem(level.source);
    for (const BuiltInCourse& course : all_courses) {
        if (stem == course.name && level.course_hash == best_lap_of(course).map_hash) {
            return &course;
        }
    }
    return nullptr;
}

const Run& best_lap_of(const BuiltInCourse& course) {
    return lap_in("courses", course);
}

const Run* steady_lap_of(const BuiltInCourse& course) {
    return course.steady_skill ? &lap_in("steady", course) : nullptr;
}

MedalTimes::MedalTimes(std::optional<double> steady, double best) {
    // The solver takes a perfect line and never hesitates, so a person is given more time.
    constexpr double gold_margin = 1.35;
    constexpr double bronze_margin = 1.35;
    constexpr double least_bronze_over_gold = 1.5;
    const double gold = gold_margin * std::min(best, steady.value_or(best));
    const double bronze =
        steady ? std::max(bronze_margin * *steady, least_bronze_over_gold * gold) : 2.0 * gold;
    seconds_ = {rounded_up_to_tenth(bronze), rounded_up_to_tenth(std::sqrt(bronze * gold)),
                rounded_up_to_tenth(gold)};
}

std::optional<Medal> MedalTimes::medal_for(double seconds) const {
    constexpr double clock_rounding = 0.005;
    for (const Medal medal : {Medal::gold, Medal::silver, Medal::bronze}) {
        if (seconds < of(medal) + clock_rounding) {
            return medal;
        }
    }
    return std::nullopt;
}

MedalTimes medal_times_of(const BuiltInCourse& course) {
    const Run* const steady = steady_lap_of(course);
    return {steady != nullptr ? steady->lap_time : std::nullopt,
            best_lap_of(course).lap_time.value_or(0.0)};
}

}  // namespace strafelab
