#include "formats/bsp/lumps.hpp"

#include "base/text.hpp"
#include "collision/polyhedron.hpp"
#include "files/compression.hpp"

#include <strafelab/error.hpp>

#include <glm/geometric.hpp>

#include <array>
#include <bit>
#include <cassert>
#include <cmath>

namespace strafelab {
namespace {

using namespace std::string_view_literals;

struct BspFormat {
    std::string_view start;
    std::string_view name;
    Dialect dialect;
    std::size_t lumps;
    bool is_large = false;
};

constexpr std::array<BspFormat, 12> bsp_formats{{
    {"\x1D\0\0\0"sv, "bsp29", Dialect::quake, 15},
    {"BSP2", "bsp2", Dialect::quake, 15, true},
    {"2PSB", "2psb", Dialect::quake, 15, true},
    {"\x1E\0\0\0"sv, "bsp30", Dialect::half_life, 15},
    {"IBSP\x26\0\0\0"sv, "ibsp38", Dialect::quake2, 19},
    {"QBSP\x26\0\0\0"sv, "qbsp38", Dialect::quake2, 19, true},
    {"IBSP\x2E\0\0\0"sv, "ibsp46", Dialect::quake3, 17},
    {"IBSP\x2F\0\0\0"sv, "ibsp47", Dialect::quake3, 17},
    {"FBSP\x01\0\0\0"sv, "fbsp1", Dialect::quake3, 18},
    {"VBSP\x13\0\0\0"sv, "vbsp19", Dialect::source, 64},
    {"VBSP\x14\0\0\0"sv, "vbsp20", Dialect::source, 64},
    {"VBSP\x15\0\0\0"sv, "vbsp21", Dialect::source, 64},
}};

/// In the order of their numbers, with `-` for one that we do not read.
std::string_view lump_names(Dialect dialect) {
    switch (dialect) {
    case Dialect::quake2:
        return "entities planes vertices - nodes mappings faces light leaves - leaf-brushes edges "
               "edge-uses models brushes sides";
    case Dialect::quake3:
        return "entities shaders planes - - - - models brushes sides vertices indices - surfaces "
               "lightmaps";
    case Dialect::source:
        return "entities planes materials vertices - nodes mappings faces light - leaves - edges "
               "edge-uses models - - leaf-brushes brushes sides - - - - - - displacements - - - - "
               "- - displacement-points - - - - - - files - - names name-offsets - - - - - - - - "
               "light - - - - faces";
    default:
        return "entities planes textures vertices - nodes mappings faces light clip-nodes leaves - "
               "edges edge-uses models";
    }
}

std::string lump_title(std::size_t number, std::span<const std::string_view> names) {
    std::string name{number < names.size() ? names[number] : "-"};
    std::replace(name.begin(), name.end(), '-', ' ');
    return "lump " + std::to_string(number) + (name == " " ? "" : " (" + name + ")");
}

/// The work budget for a file. Records can refer to the same bytes again and again, so without one
/// a small file could describe a huge map.
std::uint64_t allowance_for(std::uint64_t file_size) {
    constexpr std::uint64_t mib = 1U << 20U;
    return std::min(64 * mib + 128 * file_size, 1024 * mib);
}

}  // namespace

Lump::Lump(BspFile& file, std::string_view title, std::string_view bytes, std::size_t record_size)
    : file_(&file), title_(title), bytes_(bytes), record_size_(record_size) {
    if (bytes.size() % record_size != 0) {
        fail("its " + std::to_string(bytes.size()) + " bytes are no whole number of records of " +
             std::to_string(record_size));
    }
}

Record Lump::operator[](std::size_t index) const {
    if (index >= size()) {
        fail("it has no record " + std::to_string(first_ + index));
    }
    return {*this, bytes_.substr(index * record_size_, record_size_), first_ + index};
}

Record Lump::whole() const {
    return {*this, bytes_, first_};
}

void Lump::spend(std::uint64_t bytes) const {
    if (bytes > file_->allowance_ - file_->spent_) {
        throw Error(located(file_->source(), 0,
                            std::string{title_} + ": it unfolds past the limit of " +
                                std::to_string(file_->allowance_ >> 20U) +
                                " MiB for a file of this size"));
    }
    file_->spent_ += bytes;
}

void Lump::fail(std::string_view cause) const {
    throw BspFault(located(file_->source(), 0, std::string{title_} + ": " + std::string{cause}));
}

std::string_view Record::take(std::size_t length) {
    if (length > rest_.size()) {
        lump_.fail("it is cut short");
    }
    const std::string_view taken{rest_.data(), length};
    rest_.remove_prefix(length);
    return taken;
}

Record& Record::skip(std::size_t length) {
    take(length);
    return *this;
}

std::uint32_t Record::bits(std::size_t length) {
    assert(length <= 4);
    const std::string_view bytes = take(length);
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < length; ++i) {
        value |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    }
    return value;
}

std::uint32_t Record::index() {
    return lump_.file_->is_large() ? u32() : u16();
}

std::string Record::name(std::size_t length) {
    const std::string_view bytes = take(length);
    return lowered(bytes.substr(0, bytes.find('\0')));
}

float Record::real() {
    return std::bit_cast<float>(u32());
}

glm::vec3 Record::point() {
    const glm::vec3 point{real(), real(), real()};
    if (!glm::all(glm::lessThanEqual(glm::abs(point), glm::vec3{float{world_limit}}))) {
        fail("a coordinate is no number within the limit of " + number_text(world_limit));
    }
    return point;
}

glm::vec4 Record::plane() {
    const glm::vec4 plane{real(), real(), real(), real()};
    const bool is_unit = std::abs(glm::length(glm::vec3{plane}) - 1.0F) < 0.01F;
    const bool is_near = std::abs(plane.w) <= float{2.0 * world_limit};
    if (!is_unit || !is_near) {
        fail(is_unit ? "the plane lies outside the world" : "the plane's normal is no unit vector");
    }
    return plane;
}

float Record::loose() {
    const float value = real();
    return std::abs(value) <= 1e9F ? value : 0.0F;
}

Record Record::in(const Lump& other, std::int64_t index) const {
    return in(other, index, 1)[0];
}

Lump Record::in(const Lump& other, std::int64_t first, std::int64_t count) const {
    const auto size = static_cast<std::int64_t>(other.size());
    first = count == 0 ? 0 : first;
    if (first < 0 || count < 0 || count > size - first) {
        fail("it names " + (count == 1 ? "" : std::to_string(count) + " records from ") +
             "record " + std::to_string(first) + " of " + std::string{other.title_} +
             ", where there are " + std::to_string(size));
    }
    Lump part = other;
    part.first_ += static_cast<std::size_t>(first);
    part.bytes_ = other.bytes_.substr(static_cast<std::size_t>(first) * other.record_size_,
                                      static_cast<std::size_t>(count) * other.record_size_);
    lump_.spend(part.bytes_.size());
    return part;
}

Lump Record::range(const Lump& other) {
    const std::int32_t first = i32();
    return in(other, first, i32());
}

void Record::fail(std::string_view cause) const {
    lump_.fail("record " + std::to_string(number_) + ": " + std::string{cause});
}

BspFile::BspFile(std::string_view bytes, std::string_view source)
    : bytes_(bytes), source_(source), allowance_(allowance_for(bytes.size())) {
    const Lump file{*this, "header", bytes, 1};
    Record header = file.whole();
    const auto format =
        std::find_if(bsp_formats.begin(), bsp_formats.end(),
                     [bytes](const BspFormat& one) { return bytes.starts_with(one.start); });
    if (format == bsp_formats.end()) {
        const std::string magic = one_line(header.take(4));
        file.fail(magic + " version " + std::to_string(header.i32()) +
                  " is not a kind of compiled map that we read");
    }
    format_ = format->name;
    dialect_ = format->dialect;
    is_large_ = format->is_large;
    const std::size_t end = read_directory(header.skip(format->start.size()), format->lumps);
    tolerate([&] { read_extensions((end + 3) / 4 * 4); });
}

BspFile::Entry BspFile::entry(std::string title, std::uint64_t offset, std::uint64_t length) {
    if (length == 0) {
        return {std::move(title), {}};
    }
    Entry made{.title = std::move(title),
               .bytes = bytes_.substr(
                   static_cast<std::size_t>(std::min<std::uint64_t>(offset, bytes_.size())),
                   static_cast<std::size_t>(length)),
               .end = offset + length};
    // This becomes an error only if the lump is needed for play.
    tolerate([&] { require_in_file(made); });
    return made;
}

void BspFile::require_in_file(const Entry& entry) {
    if (entry.end > bytes_.size()) {
        Lump{*this, entry.title, {}, 1}.fail("it ends at byte " + std::to_string(entry.end) +
                                             ", but the file has " + std::to_string(bytes_.size()));
    }
}

std::size_t BspFile::read_directory(Record header, std::size_t count) {
    const bool is_source = dialect_ == Dialect::source;
    // Left 4 Dead 2 has the same version number but another field order. No offset can lie inside
    // the header, which tells them apart.
    const bool version_first = format_ == "vbsp21" && Record{header}.skip(16).u32() < 1036;
    const std::vector<std::string_view> names = words_of(lump_names(dialect_));
    Record directory{Lump{*this, "header", {}, 1}, header.take(count * (is_source ? 16 : 8)), 0};
    std::size_t end = 0;
    for (std::size_t number = 0; number < count; ++number) {
        std::uint32_t version = version_first ? directory.u32() : 0;
        const std::uint32_t offset = directory.u32();
        const std::uint32_t length = directory.u32();
        version = is_source && !version_first ? directory.u32() : version;
        Entry& added = entries_.emplace_back(entry(lump_title(number, names), offset, length));
        added.version = version;
        added.is_packed = is_source && directory.u32() != 0 && added.bytes.starts_with("LZMA");
        end = length == 0 ? end : std::max<std::size_t>(end, offset + length);
    }
    return end;
}

void BspFile::read_extensions(std::size_t start) {
    if (start > bytes_.size() || !bytes_.substr(start).starts_with("BSPX")) {
        return;
    }
    Record directory = Lump{*this, "BSPX directory", bytes_.substr(start + 4), 1}.whole();
    for (std::uint32_t left = directory.u32(); left > 0; --left) {
        const std::string name = directory.name(24);
        const std::uint32_t offset = directory.u32();
        const std::uint32_t length = directory.u32();
        if (name == "rgblighting" || name == "decoupled_lm" || name == "brushlist") {
            extensions_.emplace(name, entry("BSPX lump " + name, offset, length));
        }
    }
}

void BspFile::unpack(Entry& entry) {
    constexpr std::size_t properties_size = 5;
    const Lump packed{*this, entry.title, entry.bytes, 1};
    Record header = packed.whole();
    const std::uint32_t size = header.skip(4).u32();
    const std::uint32_t packed_size = header.u32();
    packed.spend(size);
    std::optional<std::string> bytes =
        unpack_lzma(header.take(properties_size + packed_size), size, source_);
    if (!bytes) {
        packed.fail("it does not unpack to the size that it states");
    }
    entry.unpacked = std::move(*bytes);
    entry.bytes = entry.unpacked;
    entry.is_packed = false;
}

Lump BspFile::lump_of(Entry& entry, std::size_t record_size) {
    assert(record_size > 0);
    require_in_file(entry);
    if (entry.is_packed) {
        unpack(entry);
    }
    return {*this, entry.title, entry.bytes, record_size};
}

Lump BspFile::lump(std::size_t number, std::size_t record_size) {
    return lump_of(entries_[number], record_size);
}

Lump BspFile::cosmetic_lump(std::size_t number, std::size_t record_size) {
    Entry& entry = entries_[number];
    if (entry.end <= bytes_.size()) {  // A lump that is cut short has had its warning already.
        tolerate([&] { std::ignore = lump_of(entry, record_size); });
    }
    const std::size_t length = entry.is_packed ? 0 : entry.bytes.size() / record_size * record_size;
    return {*this, entry.title, entry.bytes.substr(0, length), record_size};
}

Lump BspFile::game_lump(std::string_view id) {
    constexpr std::size_t number = 35;
    const std::string name{id};
    Record directory = lump(number).whole();
    for (std::uint32_t left = directory.at_end() ? 0 : directory.u32(); left > 0; --left) {
        const bool is_wanted = directory.take(4) == id;
        const bool is_packed = (directory.u16() & 1U) != 0;
        const std::size_t offset = std::min<std::size_t>(directory.skip(2).u32(), bytes_.size());
        const std::uint32_t length = directory.u32();
        if (is_wanted) {
            // A compressed lump states its own length.
            extensions_[name] = {.title = entries_[number].title,
                                 .bytes = bytes_.substr(offset, is_packed ? bytes_.size() : length),
                                 .is_packed = is_packed};
            break;
        }
    }
    return extension(name);
}

Lump BspFile::extension(const std::string& name, std::size_t record_size) {
    return lump_of(extensions_[name], record_size);
}

void BspFile::note_fault(const BspFault& fault) {
    constexpr std::size_t most_named = 4;
    constexpr std::uint64_t cost_of_a_fault = 256;
    Lump{*this, "its faulty records", {}, 1}.spend(cost_of_a_fault);
    if (fault_count_++ < most_named) {
        const std::string_view cause =
            std::string_view{fault.what()}.substr(located(source_, 0, "").size());
        warnings_.push_back({0, std::string{cause} + "; the map is played without it"});
    }
}

std::vector<MapWarning> BspFile::warnings() const {
    std::vector<MapWarning> all = warnings_;
    if (fault_count_ > all.size()) {
        all.push_back({0, "there are " + std::to_string(fault_count_ - all.size()) +
                              " more faults in how the map looks"});
    }
    return all;
}

}  // namespace strafelab
