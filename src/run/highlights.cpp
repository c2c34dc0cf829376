#include "run/highlights.hpp"

#include "base/maths.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

constexpr double stretch_seconds = 2.0;

struct Scored {
    double time = 0.0;
    float score = 0.0F;
    float distance = 0.0F;
};

/// The best three that are at least that many seconds apart.
std::vector<Scored> best_three(std::vector<Scored> all, double apart) {
    std::vector<Scored> best;
    while (best.size() < 3 && !all.empty()) {
        best.push_back(std::ranges::max(all, {}, &Scored::score));
        std::erase_if(
            all, [&](const Scored& one) { return std::abs(one.time - best.back().time) < apart; });
    }
    return best;
}

/// Scored by their mean speed.
std::vector<Scored> stretches_of(std::span<const Sample> samples) {
    std::vector<Scored> all;
    std::size_t first = 0;
    double length = 0.0;
    const auto stride_to = [samples](std::size_t index) {
        return double{horizontal_length(samples[index].origin - samples[index - 1].origin)};
    };
    for (std::size_t last = 1; last < samples.size(); ++last) {
        first = samples[last].placed ? last : first;
        length = samples[last].placed ? 0.0 : length + stride_to(last);
        for (; samples[last].time - samples[first].time >= stretch_seconds;
             length -= stride_to(++first)) {
            if (const double speed = length / (samples[last].time - samples[first].time);
                speed > 1.0) {
                all.push_back({samples[first].time, static_cast<float>(speed)});
            }
        }
    }
    return all;
}

/// Scored by their gain in speed.
std::vector<Scored> jumps_of(std::span<const Sample> samples) {
    // No strafing gains more in a second; it takes a blast or a pad.
    constexpr float most_gain = 250.0F;
    constexpr float least_distance = 128.0F;
    std::vector<Scored> all;
    const Sample* take_off = nullptr;
    for (std::size_t index = 1; index < samples.size(); ++index) {
        const Sample& sample = samples[index];
        take_off = sample.placed ? nullptr : (sample.jumped ? &samples[index - 1] : take_off);
        if (take_off == nullptr || !sample.on_ground) {
            continue;
        }
        const float gain = sample.speed - take_off->speed;
        const float distance = horizontal_length(sample.origin - take_off->origin);
        if (distance > least_distance &&
            gain < most_gain * static_cast<float>(sample.time - take_off->time)) {
            all.push_back({take_off->time, gain, distance});
        }
        take_off = nullptr;
    }
    return all;
}

}  // namespace

std::vector<Highlight> highlights_of(const Track& track) {
    std::vector<Highlight> highlights;
    for (const Scored& stretch : best_three(stretches_of(track.samples()), 2.0 * stretch_seconds)) {
        highlights.push_back({stretch.time, fmt::format("{:.0f} units/s for 2 s", stretch.score)});
    }
    for (const Scored& jump : best_three(jumps_of(track.samples()), 0.1)) {
        highlights.push_back({jump.time, fmt::format("a jump of {:.0f} units, {:+.0f} units/s",
                                                     jump.distance, jump.score)});
    }
    return highlights;
}

}  // namespace strafelab
