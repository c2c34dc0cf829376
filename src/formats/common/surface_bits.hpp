#pragma once

// Quake II's bits for what fills a brush and how a face behaves, in a .map or a compiled map.

#include <strafelab/collider.hpp>

#include <cstdint>
#include <initializer_list>
#include <utility>

namespace strafelab {

namespace brush_bits {
// The later games kept these.
constexpr std::uint32_t solid = 0x1;
constexpr std::uint32_t window = 0x2;
constexpr std::uint32_t lava = 0x8;
constexpr std::uint32_t slime = 0x10;
constexpr std::uint32_t water = 0x20;
constexpr std::uint32_t player_clip = 0x10000;
constexpr std::uint32_t ladder = 0x20000000;  ///< But not Quake III.

// These are read only for Quake II.
constexpr std::uint32_t mist = 0x40;
constexpr std::uint32_t any_visible = 0x7F;
constexpr std::uint32_t areaportal = 0x8000;
constexpr std::uint32_t monster_clip = 0x20000;
constexpr std::uint32_t first_current = 0x40000;
constexpr std::uint32_t origin = 0x1000000;
}  // namespace brush_bits

namespace face_bits {
// The later games kept these.
constexpr std::uint32_t slick = 0x2;  ///< But not Source.
constexpr std::uint32_t sky = 0x4;
constexpr std::uint32_t unseen = 0x80;

// These are read only for Quake II.
constexpr std::uint32_t translucent = 0x30;
constexpr std::uint32_t hint_or_skip = 0x300;
}  // namespace face_bits

/// `solid_bits` are those that the game draws and collides with.
[[nodiscard]] inline Contents contents_by_bits(std::uint32_t bits, std::uint32_t solid_bits) {
    for (const auto& [wanted, contents] : {std::pair{solid_bits, Contents::solid},
                                           {brush_bits::player_clip, Contents::clip},
                                           {brush_bits::lava, Contents::lava},
                                           {brush_bits::slime, Contents::slime},
                                           {brush_bits::water, Contents::water}}) {
        if ((bits & wanted) != 0) {
            return contents;
        }
    }
    return Contents::empty;
}

}  // namespace strafelab
