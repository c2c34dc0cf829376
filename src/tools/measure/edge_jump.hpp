#pragma once

// A jump along +x off the end of a floor at z = 0, toward another floor of any height.

#include <strafelab/movement.hpp>

#include <glm/vec2.hpp>

#include <optional>
#include <vector>

namespace strafelab {

constexpr glm::vec2 run_up_size{512.0F, 256.0F};

struct EdgeJump {
    Player player;
    glm::vec2 edge{0.0F};           ///< The middle of the floor's end.
    std::vector<Command> commands;  ///< The last is held from then on, without its jump.
};

/// A jump straight ahead at top speed, from the last tick on the floor.
[[nodiscard]] EdgeJump running_jump(const Settings& settings);

/// Whether it gets onto a floor that begins `gap` past the edge and is `rise` higher.
[[nodiscard]] bool crosses(const EdgeJump& jump, float gap, float rise, const Settings& settings);

/// The widest gap that it crosses, in whole units. None if it does not get that high, or never
/// comes down.
[[nodiscard]] std::optional<float> reach_of(const EdgeJump& jump, float rise,
                                            const Settings& settings);

}  // namespace strafelab
