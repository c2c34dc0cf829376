#pragma once

#include "collision/polyhedron.hpp"
#include "formats/bsp/lumps.hpp"

#include <functional>

namespace strafelab {

/// Refuses the nodes of a lump if they hold a cycle, are too deep, or share so many subtrees that
/// a walk could take for ever. Each child must be negative or one of the nodes.
void check_trees(std::span<const HullNode> nodes, const Lump& lump);

/// Clips `space` down a BSP tree, and visits each convex piece that ends in a leaf that is not
/// empty.
void cut_cells(std::span<const HullNode> nodes, std::int32_t root, const Box& space,
               const Lump& budget, const std::function<void(const Polyhedron&, Contents)>& visit);

}  // namespace strafelab
