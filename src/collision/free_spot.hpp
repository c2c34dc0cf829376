#pragma once

#include <strafelab/collider.hpp>

#include <optional>

namespace strafelab {

/// A place near `origin` where the box is free under every game's rules, or none within `reach`.
/// It lies on Quake II's grid of 1/8. Nearer places come first, then higher ones, and a place
/// behind a wall is the last resort.
[[nodiscard]] std::optional<glm::vec3> nearest_free_spot(const Collider& collider, glm::vec3 origin,
                                                         const Box& box, float reach);

/// The same for a box that solids have moved into. The spot is about as far away as the box is deep
/// in solid, and never behind another solid. If the box's centre is in solid, the search goes as
/// far as `buried_reach`.
[[nodiscard]] std::optional<glm::vec3> nearest_way_out(const Collider& collider, glm::vec3 origin,
                                                       const Box& box, float buried_reach);

/// The spacing of Quake II's grid.
constexpr float eighth = 0.125F;

/// Far enough to get out of a long crawlway.
constexpr float long_reach = 2048.0F;

/// Whether the box overlaps anything that stops a player, by one game's rules.
[[nodiscard]] bool is_in_solid(const Collider& collider, glm::vec3 origin, const Box& box,
                               Margin margin);

/// Whether the box neither overlaps nor touches anything that stops a player.
[[nodiscard]] bool is_clear(const Collider& collider, glm::vec3 origin, const Box& box);

}  // namespace strafelab
