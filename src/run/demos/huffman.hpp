#pragma once

// The bit stream of Quake III's messages, in which whole bytes have a fixed Huffman code.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace strafelab {

/// For each byte: its code's length in the top hexadecimal digit, and its bits in the other three.
/// The first bit in the stream is the lowest.
extern const std::array<std::uint16_t, 256> huffman_codes;

/// Past the end of its bytes it gives zeros, and remembers that it has failed.
class HuffmanStream {
public:
    explicit HuffmanStream(std::string_view bytes) : bytes_(bytes) {}

    [[nodiscard]] bool has_failed() const { return has_failed_; }
    void fail() { has_failed_ = true; }

    /// Bits as they are, with no code; at most 32.
    std::uint32_t plain_bits(unsigned count);
    bool bit() { return plain_bits(1) != 0; }

    /// A number of up to 32 bits.
    std::uint32_t number(unsigned size);

    /// The bits of a float, which may be stored as a small whole number.
    std::uint32_t real();

    std::string text();

private:
    [[nodiscard]] std::uint64_t peek() const;
    std::uint32_t coded_byte();

    std::string_view bytes_;
    std::size_t bits_read_ = 0;
    bool has_failed_ = false;
};

}  // namespace strafelab
