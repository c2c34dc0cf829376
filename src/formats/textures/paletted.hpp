#pragma once

// The images of Quake, Half-Life and Quake II, which hold one palette index a texel.

#include "formats/textures/image.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace strafelab {

using Palette = std::array<Texel, 256>;

/// From the last 768 bytes. None if there are fewer.
[[nodiscard]] std::optional<Palette> palette_ending(std::string_view bytes);

enum class Packing : std::uint8_t { quake, half_life, wal };

/// Ramps that come close to the game's palette.
[[nodiscard]] Palette stand_in_palette(Packing packing);

/// The largest image of a mip record or a .wal file. Their bytes must outlive it.
struct Paletted {
    glm::ivec2 size{0};
    std::string_view indices;
    std::optional<Palette> palette;  ///< Half-Life's have their own.
};

/// None if the image is elsewhere, cut short, or past the limit.
[[nodiscard]] std::optional<Paletted> read_paletted(std::string_view bytes, Packing packing);

[[nodiscard]] Image coloured(const Paletted& paletted, const Palette& palette);

struct MipRecord {
    std::string_view bytes;
    Packing packing = Packing::quake;
};

/// By name in lower case. Whatever is not a whole mip record of a WAD2 or WAD3 is left out.
[[nodiscard]] std::map<std::string, MipRecord> wad_records(std::string_view wad);

}  // namespace strafelab
