#include "formats/textures/paletted.hpp"

#include "base/text.hpp"

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

constexpr std::size_t palette_bytes = 768;

/// Empty unless all of it is there.
std::string_view part_of(std::string_view bytes, std::uint64_t start, std::uint64_t length) {
    return start + length <= bytes.size()
               ? bytes.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(length))
               : std::string_view{};
}

/// Zero if it is not there.
std::uint32_t u32_at(std::string_view bytes, std::size_t start) {
    std::uint32_t number = 0;
    unsigned shift = 0;
    for (const char byte : part_of(bytes, start, 4)) {
        number |= std::uint32_t{static_cast<std::uint8_t>(byte)} << shift;
        shift += 8;
    }
    return number;
}

glm::vec3 from_hex(std::uint32_t hex) {
    return {hex >> 16U, hex >> 8U & 0xFFU, hex & 0xFFU};
}

}  // namespace

std::optional<Palette> palette_ending(std::string_view bytes) {
    if (bytes.size() < palette_bytes) {
        return std::nullopt;
    }
    Palette palette{};
    std::size_t at = bytes.size() - palette_bytes;
    for (Texel& colour : palette) {
        colour = {bytes[at], bytes[at + 1], bytes[at + 2], 255};
        at += 3;
    }
    return palette;
}

Palette stand_in_palette(Packing packing) {
    // Each row of 16 runs from one colour to another.
    using Ramps = std::array<std::array<std::uint32_t, 2>, 16>;
    constexpr Ramps quake{{{0x000000, 0xF0F0F0},
                           {0x100A06, 0x906C28},
                           {0x0A0A10, 0x8C8CC8},
                           {0x020200, 0x6C6C14},
                           {0x060000, 0x800404},
                           {0x141200, 0xA86420},
                           {0x200E06, 0xF0B028},
                           {0x0C0604, 0xE0A078},
                           {0xA888A0, 0x0E0808},
                           {0xB87498, 0x0E0808},
                           {0xD8C0B0, 0x100A06},
                           {0x708478, 0x060C08},
                           {0xF8E820, 0x0C0800},
                           {0x2828F0, 0x080810},
                           {0x400000, 0xF8B860},
                           {0xE07030, 0xFFF0D0}}};
    constexpr Ramps quake2{{{0x000000, 0xF0F0F0},
                            {0x685028, 0x14100A},
                            {0x606070, 0x121216},
                            {0x987858, 0x281C10},
                            {0xA84830, 0x280C08},
                            {0x806050, 0x180E0A},
                            {0xE89040, 0x301000},
                            {0x7890A0, 0x081418},
                            {0x906050, 0x180C0A},
                            {0x989880, 0x1C1C14},
                            {0xA05040, 0x180806},
                            {0x7880C0, 0x101420},
                            {0x98A878, 0x141C0C},
                            {0x60C020, 0xF8F8A0},
                            {0xF8C020, 0x500800},
                            {0xD04030, 0x604840}}};
    Palette palette{};
    for (std::size_t index = 0; index < palette.size(); ++index) {
        const auto [first, last] = (packing == Packing::wal ? quake2 : quake)[index / 16];
        palette[index] = {
            glm::mix(from_hex(first), from_hex(last), static_cast<float>(index % 16) / 15.0F), 255};
    }
    return palette;
}

std::optional<Paletted> read_paletted(std::string_view bytes, Packing packing) {
    const std::size_t name_length = packing == Packing::wal ? 32 : 16;
    const std::uint32_t width = u32_at(bytes, name_length);
    const std::uint32_t height = u32_at(bytes, name_length + 4);
    const std::uint32_t start = u32_at(bytes, name_length + 8);
    Paletted paletted{{width, height}, part_of(bytes, start, std::uint64_t{width} * height), {}};
    if (start == 0 || std::max(width, height) > std::uint32_t{image_side_limit} ||
        paletted.indices.empty()) {
        return std::nullopt;
    }
    if (packing == Packing::half_life) {
        const std::uint64_t smallest = u32_at(bytes, name_length + 20);
        paletted.palette = palette_ending(
            part_of(bytes, smallest + std::uint64_t{width / 8} * (height / 8) + 2, palette_bytes));
    }
    return paletted;
}

Image coloured(const Paletted& paletted, const Palette& palette) {
    assert(paletted.indices.size() == Image::area_of(paletted.size));
    Image image{paletted.size, std::vector<Texel>(paletted.indices.size())};
    std::transform(paletted.indices.begin(), paletted.indices.end(), image.texels.begin(),
                   [&palette](char index) { return palette[static_cast<std::uint8_t>(index)]; });
    return image;
}

std::map<std::string, MipRecord> wad_records(std::string_view wad) {
    constexpr std::size_t entry_bytes = 32;
    const bool is_half_life = wad.starts_with("WAD3");
    if (!is_half_life && !wad.starts_with("WAD2")) {
        return {};
    }
    std::map<std::string, MipRecord> records;
    for (std::string_view entry =
             part_of(wad, u32_at(wad, 8), std::uint64_t{u32_at(wad, 4)} * entry_bytes);
         !entry.empty(); entry.remove_prefix(entry_bytes)) {
        const std::string_view name = entry.substr(16, 16);
        const MipRecord record{part_of(wad, u32_at(entry, 0), u32_at(entry, 4)),
                               is_half_life ? Packing::half_life : Packing::quake};
        if (entry[12] == (is_half_life ? 0x43 : 0x44) && entry[13] == 0 && !record.bytes.empty()) {
            records.try_emplace(lowered(name.substr(0, name.find('\0'))), record);
        }
    }
    return records;
}

}  // namespace strafelab
