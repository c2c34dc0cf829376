#pragma once

#include "formats/common/map_data.hpp"

namespace strafelab {

/// A convex part of a model's collision shape: three points for each triangle.
using ConvexPiece = std::vector<glm::vec3>;

/// The pieces of a .phy file, in the model's own space. A jointed figure has none. Throws `Error`.
[[nodiscard]] std::vector<ConvexPiece> read_phy(std::string_view bytes);

/// Adds the shapes of `map.props` to the world, drawn by slope. It looks for their files in the
/// map's own zip, and then in `files`. Those that it cannot read are counted in `map.left_out`.
void add_props(MapData& map, const Files& files, bool with_render_data);

}  // namespace strafelab
