#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace strafelab {

/// Random numbers that depend only on the seed, by SplitMix64. It is cheap to make one for each
/// job.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
        return bits ^ bits >> 31U;
    }

    std::size_t below(std::size_t count) {
        assert(count > 0);
        return static_cast<std::size_t>(next() % count);
    }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(next() >> 40U) * 0x1p-24F;
    }
    float within(float size) { return between(-size, size); }
    bool odds(float share) { return between(0.0F, 1.0F) < share; }

    template <class Choice>
    Choice one_of(std::initializer_list<Choice> choices) {
        return choices.begin()[below(choices.size())];
    }

private:
    std::uint64_t state_;
};

}  // namespace strafelab
