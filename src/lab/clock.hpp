#pragma once

#include <algorithm>

namespace strafelab {

/// Turns frames of any length into ticks of a fixed one.
class TickClock {
public:
    /// A frame longer than this is a stall, and is not caught up on.
    static constexpr double longest_frame = 0.25;

    void add_frame(double seconds, double speed, double tick) {
        banked_ += seconds > longest_frame ? tick : seconds * speed;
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
};

}  // namespace strafelab
