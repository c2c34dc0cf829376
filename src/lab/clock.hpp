#pragma once

#include <algorithm>
#include <utility>

namespace strafelab {

/// Turns frames of any length into ticks of a fixed one.
class TickClock {
public:
    /// A frame longer than this is a stall, and is not caught up on. Where every frame is that
    /// long, each counts for this much.
    static constexpr double longest_frame = 0.25;

    void add_frame(double seconds, double speed, double tick) {
        const bool was_slow = std::exchange(slow_, seconds > longest_frame);
        banked_ += slow_ && !was_slow ? tick : std::min(seconds, longest_frame) * speed;
    }

    /// Whether a tick is due; if so, it is paid for.
    bool take(double tick) {
        const bool due = banked_ >= tick;
        banked_ -= due ? tick : 0.0;
        return due;
    }

    /// How far the picture is from the tick before the last to the last, from 0 to 1.
    [[nodiscard]] float blend(double tick) const {
        return static_cast<float>(std::min(banked_ / tick, 1.0));
    }

private:
    double banked_ = 0.0;
    bool slow_ = false;
};

}  // namespace strafelab
