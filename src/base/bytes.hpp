#pragma once

// Numbers as bytes, with the lowest byte first, for what is saved.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace strafelab {

inline void append_bits(std::vector<std::uint8_t>& bytes, std::uint64_t bits, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
        bytes.push_back(static_cast<std::uint8_t>(bits >> 8 * i));
    }
}

/// Of up to eight bytes.
[[nodiscard]] inline std::uint64_t bits_of(std::span<const std::uint8_t> bytes) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        bits |= std::uint64_t{bytes[i]} << 8 * i;
    }
    return bits;
}

/// CRC-32, which finds any damage to four bytes in a row. The library may be built without zlib.
[[nodiscard]] inline std::uint32_t checksum_of(std::span<const std::uint8_t> bytes) {
    std::uint32_t check = 0xFFFFFFFFU;
    for (const std::uint8_t byte : bytes) {
        check ^= byte;
        for (int bit = 0; bit < 8; ++bit) {
            check = (check >> 1U) ^ ((check & 1U) != 0 ? 0xEDB88320U : 0U);
        }
    }
    return ~check;
}

}  // namespace strafelab
