#pragma once

// Quake III's curved patches, as the coarse mesh that the game collides with.

#include <strafelab/world.hpp>

#include <span>
#include <vector>

namespace strafelab {

struct PatchPoints {
    std::size_t width = 0;              ///< Odd, and at least 3. So is the number of rows.
    std::span<const glm::vec3> points;  ///< Row by row. All are finite.
};

/// The game itself refuses a patch whose mesh has more points than this along a side.
constexpr std::size_t longest_patch_side = 129;

/// A thin brush for each flat piece. Throws `Error` for a mesh that is too large.
[[nodiscard]] std::vector<Brush> facets_of(const PatchPoints& patch, Contents contents, bool slick);

}  // namespace strafelab
