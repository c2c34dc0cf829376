#pragma once

#include <strafelab/error.hpp>

#include <glm/vec3.hpp>

#include <bit>
#include <cstdint>
#include <string_view>

namespace strafelab {

/// Little-endian numbers at given offsets in a stranger's file. An offset outside it throws an
/// `Error`, to which the caller adds the file's name.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

    [[nodiscard]] std::string_view piece(std::int64_t at, std::int64_t length) const {
        const auto size = static_cast<std::int64_t>(bytes_.size());
        if (at < 0 || length < 0 || at > size || length > size - at) {
            throw Error("it is cut short or damaged");
        }
        return bytes_.substr(static_cast<std::size_t>(at), static_cast<std::size_t>(length));
    }

    [[nodiscard]] std::uint32_t u8(std::int64_t at) const { return bits(at, 1); }
    [[nodiscard]] std::uint32_t u16(std::int64_t at) const { return bits(at, 2); }
    [[nodiscard]] std::uint32_t u32(std::int64_t at) const { return bits(at, 4); }
    [[nodiscard]] std::int32_t i32(std::int64_t at) const {
        return static_cast<std::int32_t>(u32(at));
    }
    /// Three floats, which may be anything.
    [[nodiscard]] glm::vec3 vector(std::int64_t at) const {
        return {std::bit_cast<float>(u32(at)), std::bit_cast<float>(u32(at + 4)),
                std::bit_cast<float>(u32(at + 8))};
    }

private:
    [[nodiscard]] std::uint32_t bits(std::int64_t at, std::int64_t length) const {
        std::uint32_t value = 0;
        unsigned shift = 0;
        for (const char byte : piece(at, length)) {
            value |= std::uint32_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return value;
    }

    std::string_view bytes_;
};

}  // namespace strafelab
