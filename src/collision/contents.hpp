#pragma once

#include <strafelab/collider.hpp>

#include <cstdint>

namespace strafelab {

enum class BrushKind : std::uint8_t {
    plain,
    stand_in,  ///< Replaces part of a compiled hull, for a box or margin that the hull does not
               ///< fit.
    facet,     ///< Of a Quake III patch. Its first slanted plane is its surface, the last its back.
};

/// A set of `Contents`, one bit for each.
using ContentsMask = std::uint8_t;

template <class... Each>
[[nodiscard]] constexpr ContentsMask mask_of(Contents first, Each... rest) {
    return static_cast<ContentsMask>(
        ((1U << static_cast<unsigned>(first)) | ... | (1U << static_cast<unsigned>(rest))));
}

[[nodiscard]] constexpr ContentsMask mask_of(Blockers blockers) {
    switch (blockers) {
    case Blockers::visible:
        return mask_of(Contents::solid, Contents::sky);
    case Blockers::solid:
        return mask_of(Contents::solid);
    case Blockers::all:
        break;
    }
    return mask_of(Contents::solid, Contents::sky, Contents::clip);
}

[[nodiscard]] constexpr bool is_liquid(Contents contents) {
    return (mask_of(contents) & mask_of(Contents::water, Contents::slime, Contents::lava)) != 0;
}

/// Where brushes overlap, a point has the contents of greatest weight. Clip counts as empty.
[[nodiscard]] constexpr int weight_of(Contents contents) {
    switch (contents) {
    case Contents::empty:
    case Contents::clip:
        break;
    case Contents::water:
        return 1;
    case Contents::slime:
        return 2;
    case Contents::lava:
        return 3;
    case Contents::sky:
        return 4;
    case Contents::solid:
        return 5;
    }
    return 0;
}

[[nodiscard]] constexpr Contents heavier(Contents first, Contents second) {
    return weight_of(second) > weight_of(first) ? second : first;
}

}  // namespace strafelab
