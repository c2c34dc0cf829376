#pragma once

#include "collision/polyhedron.hpp"
#include "formats/map/file.hpp"

#include <vector>

namespace strafelab {

/// A curved patch as flat triangles and quadrilaterals with smooth normals, within about a unit of
/// the true surface. The same pieces are drawn and collided with.
[[nodiscard]] std::vector<std::vector<Corner>> flatten(const MapPatch& patch);

/// How many quadrilaterals `flatten` cuts a patch into. It is quick to find.
[[nodiscard]] std::size_t cell_count(const MapPatch& patch);

/// A piece as a very thin solid. It has a flaw if the piece is a sliver.
[[nodiscard]] Polyhedron thin_solid(const std::vector<Corner>& piece);

}  // namespace strafelab
