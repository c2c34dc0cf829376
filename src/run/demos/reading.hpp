#pragma once

// What the readers of demos share.

#include "run/demos/demo.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>

namespace strafelab {

/// Reads little-endian numbers from the front of some bytes. Past their end it gives zeros, and
/// remembers that it has failed.
class ByteStream {
public:
    explicit ByteStream(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool has_failed() const { return has_failed_; }
    [[nodiscard]] bool has_more() const { return !rest_.empty(); }
    [[nodiscard]] std::size_t left() const { return rest_.size(); }

    /// Also drops the rest.
    void fail() {
        has_failed_ = true;
        rest_ = {};
    }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) {
            fail();
            return {};
        }
        const std::string_view bytes = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return bytes;
    }
    void skip(std::size_t count) { take(count); }

    /// Skips `size` bytes for each of the `wanted` bits that is set in a mask.
    void skip_for(unsigned mask, unsigned wanted, std::size_t size = 1) {
        skip(size * static_cast<std::size_t>(std::popcount(mask & wanted)));
    }

    unsigned u8() { return number(1); }
    unsigned u16() { return number(2); }
    std::uint32_t u32() { return number(4); }
    int i8() { return static_cast<int>(number(1) ^ 0x80U) - 0x80; }
    int i16() { return static_cast<std::int16_t>(number(2)); }
    std::int32_t i32() { return static_cast<std::int32_t>(number(4)); }
    float f32() { return std::bit_cast<float>(number(4)); }
    glm::vec3 vector() { return {f32(), f32(), f32()}; }

    /// Up to a zero byte.
    std::string_view text() {
        const std::string_view all = take(std::min(rest_.find('\0'), rest_.size()) + 1);
        return all.substr(0, all.size() - 1);
    }

private:
    std::uint32_t number(std::size_t size) {
        std::uint32_t value = 0;
        const std::string_view bytes = take(size);
        for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
            value = value << 8U | static_cast<unsigned char>(*byte);
        }
        return value;
    }

    std::string_view rest_;
    bool has_failed_ = false;
};

template <class... Numbers>
[[nodiscard]] constexpr unsigned bits_numbered(Numbers... numbers) {
    return ((1U << static_cast<unsigned>(numbers)) | ...);
}

[[nodiscard]] constexpr bool has_bit(unsigned mask, int number) {
    return (mask & bits_numbered(number)) != 0;
}

/// An angle that is stored in 65536ths of a turn, in degrees.
[[nodiscard]] inline float short_angle(int stored) {
    return static_cast<float>(stored) * (360.0F / 65536.0F);
}

/// The file's name in a path, without its ending.
[[nodiscard]] std::string map_stem(std::string_view path);

/// The pairs of an info string, `\key\value\key\value`, with the keys in lower case.
class InfoStrings {
public:
    void add(std::string_view text);
    void set(std::string_view key, std::string_view value);

    [[nodiscard]] std::string_view text(const std::string& key) const;
    [[nodiscard]] std::optional<float> number(const std::string& key) const;

private:
    std::map<std::string, std::string> values_;
};

/// Sets a cvar to a value from a demo, held within the cvar's limits. A value that is absent or not
/// finite changes nothing.
void set_from_demo(Tuning& tuning, std::string_view cvar, std::optional<float> value);

/// Collects what a reader finds, within the limits on memory.
class DemoBuilder {
public:
    DemoBuilder(std::string_view bytes, const std::filesystem::path& file)
        : in(bytes), demo{file.string()}, size_(bytes.size()) {}

    /// Reads a length and that many bytes from `in`. None at the end of a file that was cut short.
    /// Throws `Error` for a length that no game would write.
    [[nodiscard]] std::optional<std::string_view> block();
    [[nodiscard]] std::optional<std::string_view> block_of(std::int64_t length);

    /// Counts a block that could not be read to its end.
    void skip_block() { ++skipped_blocks_; }

    /// Adds a part to the level that is being read, and returns its index. `map` may be a path.
    std::size_t add_part(std::string_view map, int slot);
    void next_level() { ++level_; }
    [[nodiscard]] DemoPart& part(std::size_t index) { return demo.parts[index]; }

    /// Both throw `Error` for numbers that no game would write.
    void add_frame(DemoPart& part, const DemoFrame& frame);
    void add_command(DemoPart& part, const DemoCommand& command);

    [[noreturn]] void refuse(const std::string& why) const;

    /// Throws `Error` if no player has a path.
    [[nodiscard]] Demo finish() &&;

    ByteStream in;
    Demo demo;

private:
    void count_item();

    std::size_t size_;
    std::size_t items_ = 0;
    std::size_t skipped_blocks_ = 0;
    int level_ = 0;
};

// One for each format.
void read_quake_demo(DemoBuilder& builder);
void read_quakeworld_demo(DemoBuilder& builder);
void read_quake2_demo(DemoBuilder& builder);
void read_quake3_demo(DemoBuilder& builder);
void read_goldsrc_demo(DemoBuilder& builder);
void read_source_demo(DemoBuilder& builder);

}  // namespace strafelab
