#pragma once

#include "formats/common/map_data.hpp"
#include "level/entity.hpp"

#include <strafelab/world.hpp>

#include <optional>
#include <string>

namespace strafelab {

/// An entity as a destination for the solver.
struct Landmark {
    enum class Kind : std::uint8_t { other, item, ammunition, key, spawn, button, exit, finish };

    /// How near the player's origin must come to one that cannot be touched.
    static constexpr float reach = 32.0F;

    Kind kind = Kind::other;
    std::string classname{};
    std::string name{};
    std::size_t line = 0;
    glm::vec3 origin{0.0F};  ///< As the map has it; of brushes, their middle.
    // It is reached when all of the conditions that are set hold at once.
    std::optional<Box> touch{};     ///< The player's box meets this.
    std::optional<World> shape{};   ///< The player's box is within a unit of this.
    EntityId entity = no_entity;    ///< This button, exit or finish has been set off.
    std::optional<MapNode> node{};  ///< In a glTF file, what `line` stands for.
};

}  // namespace strafelab
