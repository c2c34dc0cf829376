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

/// Such as "lap 9.872 s; splits 2.104 5.600".
[[nodiscard]] std::string lap_text(double seconds, const Splits& splits);

}  // namespace strafelab
