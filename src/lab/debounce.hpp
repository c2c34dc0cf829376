#pragma once

#include <optional>
#include <utility>

namespace strafelab {

/// Notices when a number that a slider may be dragging has come to rest.
class Debounce {
public:
    explicit Debounce(float value) : last_(value) {}

    /// True once for each change, a moment after it.
    bool has_settled(float value, double seconds) {
        constexpr double snapshot = 0.3;
        if (std::exchange(last_, value) != value) {
            rested_ = 0.0;
        } else if (rested_ && (*rested_ += seconds) >= snapshot) {
            rested_.reset();
            return true;
        }
        return false;
    }

private:
    float last_;
    std::optional<double> rested_;
};

}  // namespace strafelab
