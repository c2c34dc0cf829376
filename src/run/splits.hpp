#pragma once

#include "run/run.hpp"

#include <span>
#include <vector>

namespace strafelab {

/// The clock's time at each checkpoint that the latest lap has passed.
class Splits {
public:
    /// Call after each tick.
    void follow(const Course& course, const GameEvents& events);

    /// By the count of checkpoints passed. One that was passed before this began to follow is NaN.
    [[nodiscard]] std::span<const double> times() const { return times_; }

private:
    std::vector<double> times_;
};

/// Of a best time. Empty if it no longer plays to a finish in that time.
[[nodiscard]] Splits splits_of(const Run& lap, const Level& level);

/// Such as "lap 9.872 s; splits 2.104 5.600".
[[nodiscard]] std::string lap_text(double seconds, const Splits& splits);

}  // namespace strafelab
