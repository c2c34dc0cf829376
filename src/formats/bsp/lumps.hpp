#pragma once

// Bounds-checked access to a compiled map's bytes; no reader touches them any other way. A fault
// throws `BspFault`, which names the file and the lump.

#include "formats/common/map_data.hpp"

#include <strafelab/error.hpp>

#include <glm/vec4.hpp>

#include <cstdint>
#include <map>
#include <tuple>

namespace strafelab {

class BspFile;
class Record;

/// A record or lump that makes no sense. Passing a limit on size is a plain `Error`.
class BspFault : public Error {
public:
    using Error::Error;
};

/// An array of records, or a part of one. Its file must outlive it.
class Lump {
public:
    Lump(BspFile& file, std::string_view title, std::string_view bytes, std::size_t record_size);

    [[nodiscard]] std::size_t size() const { return bytes_.size() / record_size_; }
    [[nodiscard]] bool empty() const { return bytes_.empty(); }
    [[nodiscard]] std::string_view bytes() const { return bytes_; }
    [[nodiscard]] Record operator[](std::size_t index) const;

    /// All its bytes as one record, for a lump that is no array.
    [[nodiscard]] Record whole() const;

    /// Counts bytes that are produced from it, or processed, against the file's work budget.
    void spend(std::uint64_t bytes) const;
    [[noreturn]] void fail(std::string_view cause) const;

private:
    friend class Record;

    BspFile* file_;
    std::string_view title_;
    std::string_view bytes_;
    std::size_t record_size_;
    std::size_t first_ = 0;
};

/// Gives the fields of one record in turn.
class Record {
public:
    Record(const Lump& lump, std::string_view bytes, std::size_t number)
        : lump_(lump), rest_(bytes), number_(number) {}

    [[nodiscard]] std::size_t number() const { return number_; }
    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

    std::string_view take(std::size_t length);
    Record& skip(std::size_t length);
    std::uint8_t u8() { return static_cast<std::uint8_t>(bits(1)); }
    std::uint16_t u16() { return static_cast<std::uint16_t>(bits(2)); }
    std::int16_t i16() { return static_cast<std::int16_t>(bits(2)); }
    std::uint32_t u32() { return bits(4); }
    std::int32_t i32() { return static_cast<std::int32_t>(bits(4)); }
    /// Of 16 bits, or 32 in the large formats.
    std::uint32_t index();
    /// In lower case, up to its first zero byte.
    std::string name(std::size_t length);

    /// A point within the world.
    glm::vec3 point();
    /// A unit normal, and a distance that is not far outside the world.
    glm::vec4 plane();
    /// A float that only affects drawing, so a bad value reads as 0 and is not an error.
    float loose();
    glm::vec3 loose_vector() { return glm::vec3{loose(), loose(), loose()}; }
    /// A vector and an offset.
    glm::vec4 axis() { return glm::vec4{loose_vector(), loose()}; }

    /// The record at `index` in another lump. A bad index is reported as this record's fault.
    [[nodiscard]] Record in(const Lump& other, std::int64_t index) const;
    [[nodiscard]] Lump in(const Lump& other, std::int64_t first, std::int64_t count) const;
    void require(const Lump& other, std::int64_t index) const { std::ignore = in(other, index); }
    /// Takes a first index and a count, of 32 bits each.
    Lump range(const Lump& other);

    [[noreturn]] void fail(std::string_view cause) const;

private:
    std::uint32_t bits(std::size_t length);
    float real();

    Lump lump_;
    std::string_view rest_;
    std::size_t number_;
};

/// A compiled map's header and directory. The bytes and the name must outlive it.
class BspFile {
public:
    BspFile(std::string_view bytes, std::string_view source);
    BspFile(const BspFile&) = delete;
    BspFile& operator=(const BspFile&) = delete;

    [[nodiscard]] std::string_view source() const { return source_; }
    [[nodiscard]] std::string_view format() const { return format_; }
    [[nodiscard]] Dialect dialect() const { return dialect_; }
    /// Whether its indices have 32 bits, where the first formats had 16.
    [[nodiscard]] bool is_large() const { return is_large_; }

    [[nodiscard]] Lump lump(std::size_t number, std::size_t record_size = 1);
    [[nodiscard]] std::uint32_t version_of(std::size_t lump) const {
        return entries_[lump].version;
    }
    /// For a lump that only says how the map looks: the whole records that are there, with a
    /// warning if some are not.
    [[nodiscard]] Lump cosmetic_lump(std::size_t number, std::size_t record_size = 1);
    /// One of the lumps inside Source's game lump, by its four letters. Empty if there is none.
    [[nodiscard]] Lump game_lump(std::string_view id);
    /// A BSPX lump, by its name in lower case. Empty if there is none.
    [[nodiscard]] Lump extension(const std::string& name, std::size_t record_size = 1);

    /// Runs a step that affects only how the map looks. A fault in it becomes a warning.
    template <class Step>
    void tolerate(Step step) {
        try {
            step();
        } catch (const BspFault& fault) {
            note_fault(fault);
        }
    }
    [[nodiscard]] std::size_t faults_tolerated() const { return fault_count_; }
    /// The warnings for the first few such faults, and one that counts the rest.
    [[nodiscard]] std::vector<MapWarning> warnings() const;

private:
    friend class Lump;

    struct Entry {
        std::string title;
        std::string_view bytes;
        std::uint32_t version = 0;
        bool is_packed = false;
        std::string unpacked{};
        std::uint64_t end = 0;  ///< Its end offset. The file may be shorter than this.
    };

    [[nodiscard]] Entry entry(std::string title, std::uint64_t offset, std::uint64_t length);
    /// Returns where the last lump ends.
    std::size_t read_directory(Record header, std::size_t count);
    void read_extensions(std::size_t start);
    void unpack(Entry& entry);
    void require_in_file(const Entry& entry);
    [[nodiscard]] Lump lump_of(Entry& entry, std::size_t record_size);
    void note_fault(const BspFault& fault);

    std::string_view bytes_;
    std::string_view source_;
    std::string_view format_;
    Dialect dialect_ = Dialect::quake;
    bool is_large_ = false;
    std::vector<Entry> entries_;
    std::map<std::string, Entry> extensions_;
    std::uint64_t allowance_;
    std::uint64_t spent_ = 0;
    std::vector<MapWarning> warnings_;
    std::size_t fault_count_ = 0;
};

}  // namespace strafelab
