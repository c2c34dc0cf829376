#include "run/splits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace strafelab {

void Splits::follow(const PlayerState& state, const GameEvents& events) {
    const Course& course = state.course;
    // A state that was typed by hand may claim any count.
    constexpr long long most_splits = 4096;
    const auto passed = static_cast<std::size_t>(
        std::clamp(static_cast<long long>(course.checkpoint) + course.splits, 0LL, most_splits));
    if (events.course_began) {
        times_.clear();
    }
    times_.resize(passed, std::numeric_limits<double>::quiet_NaN());
    speeds_.resize(passed);
    if (events.passed_checkpoint && passed > 0) {
        speeds_.back() = horizontal_length(state.player.velocity);
        times_.back() = course.time;
    }
}

LapTimes lap_times(const Splits& splits, double seconds) {
    LapTimes times{splits.times().begin(), splits.times().end()};
    times.push_back(seconds);
    return times;
}

std::optional<TimeLoss> greatest_loss(const LapTimes& own, const LapTimes& other) {
    constexpr double least_loss = 0.005;
    if (own.size() < 2 || own.size() != other.size()) {
        return std::nullopt;
    }
    TimeLoss greatest;
    double gap_before = 0.0;
    for (std::size_t section = 0; section < own.size(); ++section) {
        const double gap = own[section] - other[section];
        if (gap - gap_before > greatest.seconds) {
            greatest = {section, own.size(), gap - gap_before};
        }
        gap_before = gap;
    }
    return greatest.seconds >= least_loss ? std::optional{greatest} : std::nullopt;
}

std::string lap_text(double seconds, const Splits& splits) {
    std::string text =
        fmt::format("lap {:.3f} s{}", seconds, splits.times().empty() ? "" : "; splits");
    for (const double time : splits.times()) {
        text += std::isnan(time) ? " -" : fmt::format(" {:.3f}", time);
    }
    return text;
}

}  // namespace strafelab
