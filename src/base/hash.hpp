#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

namespace strafelab {

/// Mixes numbers into 64 bits, the same on every platform. Equal numbers hash alike, including 0
/// and -0.
class Hasher {
public:
    template <class Number>
    void add(Number number) {
        std::uint64_t bits = 0;
        if constexpr (std::is_floating_point_v<Number>) {
            bits = std::bit_cast<std::uint64_t>(static_cast<double>(number) + 0.0);
        } else {
            static_assert(!std::is_same_v<Number, char>, "its sign differs between processors");
            bits = static_cast<std::uint64_t>(number);
        }
        hash_ = (hash_ + bits) * 0x9E3779B97F4A7C15U;
        hash_ ^= hash_ >> 32U;
    }

    [[nodiscard]] std::uint64_t value() const { return hash_; }

private:
    std::uint64_t hash_ = 1;
};

}  // namespace strafelab
