#pragma once

#include "level/machine.hpp"

#include <optional>
#include <string>

namespace strafelab {

/// An entity, as a place that a player may be asked to get to.
struct Landmark {
    enum class Kind : std::uint8_t { other, item, spawn, button, exit };

    /// How near the player's origin must come to one that cannot be touched.
    static constexpr float reach = 32.0F;

    Kind kind = Kind::other;
    std::string classname{};
    std::string name{};
    std::size_t line = 0;
    glm::vec3 origin{0.0F};          ///< As the map has it; of brushes, their middle.
    std::optional<Box> touch{};      ///< It is reached when the player's box meets this,
    MachineId machine = no_machine;  ///< or else when this button or exit has been set off.
};

}  // namespace strafelab
