#pragma once

#include <algorithm>
#include <utility>

namespace strafelab {

/// Turns frames of any length into ticks of a fixed one, and can be paused or slowed.
class TickClock {
public:
    /// A longer frame is a stall, and plays only one tick. If frames keep taking that long, each
    /// plays this much time.
    static constexpr double longest_frame = 0.25;

    [[nodiscard]] bool is_paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused; }

    /// Replays and live play each have their own. Live play cannot be sped up.
    [[nodiscard]] float replay_speed() const { return replay_speed_; }
    [[nodiscard]] float live_speed() const { return live_speed_; }
    void scale_speed(float factor, bool replaying) {
        if (replaying) {
            replay_speed_ = std::clamp(replay_speed_ * factor, 1.0F / 32.0F, 8.0F);
        } else {
            live_speed_ = std::clamp(live_speed_ * factor, 1.0F / 8.0F, 1.0F);
        }
    }

    void add_frame(double seconds, double tick, bool replaying) {
        if (paused_) {
            return;
        }
        const double speed = replaying ? replay_speed_ : live_speed_;
        const bool was_slow = std::exchange(slow_, seconds > longest_frame);
        accumulator_ += slow_ && !was_slow ? tick : std::min(seconds, longest_frame) * speed;
    }

    /// Whether a tick is due; if so, its time is taken from the accumulator.
    bool take(double tick) {
        const bool due = !paused_ && accumulator_ >= tick;
        accumulator_ -= due ? tick : 0.0;
        return due;
    }

    /// How many more ticks are due.
    [[nodiscard]] int ticks_due(double tick) const { return static_cast<int>(accumulator_ / tick); }

    /// How far the frame is from the tick before the last to the last, from 0 to 1.
    [[nodiscard]] float blend(double tick) const {
        return paused_ ? 1.0F : static_cast<float>(std::min(accumulator_ / tick, 1.0));
    }

private:
    double accumulator_ = 0.0;
    bool slow_ = false;
    bool paused_ = false;
    float replay_speed_ = 1.0F;
    float live_speed_ = 1.0F;
};

}  // namespace strafelab
