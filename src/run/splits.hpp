#pragma once

#include "run/run.hpp"

#include <span>
#include <vector>

namespace strafelab {

/// The clock's time and the player's speed at each checkpoint that the latest lap has passed.
class Splits {
public:
    /// Call after each tick.
    void follow(const PlayerState& state, const GameEvents& events);

    /// In the order passed. NaN for one that was passed before the first call of `follow`.
    [[nodiscard]] std::span<const double> times() const { return times_; }
    /// Horizontal, and one for each of `times`.
    [[nodiscard]] std::span<const float> speeds() const { return speeds_; }

private:
    std::vector<double> times_;
    std::vector<float> speeds_;
};

/// The clock's time at each checkpoint of a finished lap, and then at the finish.
using LapTimes = std::vector<double>;

[[nodiscard]] LapTimes lap_times(const Splits& splits, double seconds);

/// The part of a lap in which the most time was lost to another lap.
struct TimeLoss {
    std::size_t section = 0;  ///< 0 runs from the start to the first checkpoint.
    std::size_t sections = 0;
    double seconds = 0.0;
};

/// None if no section was slower, or if the two laps have no checkpoints in common.
[[nodiscard]] std::optional<TimeLoss> greatest_loss(const LapTimes& own, const LapTimes& other);

/// Such as "lap 9.872 s; splits 2.104 5.600".
[[nodiscard]] std::string lap_text(double seconds, const Splits& splits);

}  // namespace strafelab
